import pickle

import stack5_widget as s5
from stack5_widget.text.errors import UserError


def test_an_error_speaks_each_language_and_keeps_its_detail_to_english():
    error = UserError("class.trouble.damaged", "Bad CRC.", file="a.zip")
    assert str(error) == "a.zip could not be read, and does not count. Bad CRC."
    assert error.explain("de").startswith("a.zip ")
    assert "Bad CRC" not in error.explain("de")
    assert "could not" not in error.explain("de")


def test_an_error_crosses_to_another_process():
    error = UserError("class.trouble.damaged", "Bad CRC.", file="x" * 500)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.explain("de")) == (str(error), error.explain("de"))
    assert len(str(copy)) < 200


def test_a_record_error_is_one_too():
    assert issubclass(s5.RecordError, UserError)
    assert issubclass(UserError, ValueError)
