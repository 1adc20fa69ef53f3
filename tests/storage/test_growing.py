import gzip

import pytest

from stack5_widget.collection.growing import GrowingFile


def test_a_file_that_grows_is_neither_packed_nor_a_workbook(tmp_path):
    for name, data in (("a.xlsx", b""), ("a.s5.gz", b""), ("a.s5", gzip.compress(b"e5-f5 *"))):
        with pytest.raises(ValueError, match=r"not as|gzip"):
            GrowingFile(tmp_path / name, data)
