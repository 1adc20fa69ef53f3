"""The text that a reader sees of a web page, such as a mail or an answer typed into a learning platform."""

from html.parser import HTMLParser

_BREAKS = {"br", "p", "div", "li", "tr", "td", "th", "pre", "blockquote", "h1", "h2", "h3", "h4"}
_UNSEEN = {"script", "style", "title"}


def text_of_html(html: str) -> str:
    """A page's text, with a new line for each paragraph.

    >>> text_of_html("<p>e5-<b>f5</b><br>A &amp; B</p>").splitlines()
    ['e5-f5', 'A & B']
    """
    parser = _TextParser()
    parser.feed(html.replace("<![", "<!"))  # the parser fails on the marked sections that Word writes
    parser.close()
    return "".join(parser.texts).replace("\xa0", " ").strip()


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._is_unseen = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_unseen = tag in _UNSEEN
        if tag in _BREAKS:
            self.texts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self.texts.append(data)
