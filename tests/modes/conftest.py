from tests.widget.conftest import quick_replies_and_no_leftovers  # noqa: F401
