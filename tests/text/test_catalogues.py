import json
import re
import shutil
import subprocess
import sys
from string import Formatter

import pytest
from babel import Locale

import stack5_widget as s5
from stack5_widget.text import LANGUAGES, catalogue, say
from tests.text.requests import ROOT, requests

FORM = re.compile(r"_(zero|one|two|few|many|other)$")
# English quotes a Python error in these, and other languages may say the same in their own words.
FREE_FIELDS = {"records.illegal": {"problem", "rule"}, "records.no_rules": {"error"}}


def fields_by_key(lang):
    found = {}
    for key, wording in catalogue(lang).items():
        names = {name for _, name, _, _ in Formatter().parse(wording) if name}
        found.setdefault(FORM.sub("", key), set()).update(names, ["count"] * bool(FORM.search(key)))
    return found


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_language_has_the_english_keys_and_fields(lang):
    english, own = fields_by_key("en"), fields_by_key(lang)
    assert own.keys() == english.keys()
    assert [key for key in own if (own[key] ^ english[key]) - FREE_FIELDS.get(key, set())] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_message_with_a_count_has_every_plural_form(lang):
    forms = Locale.parse(lang, sep="-").plural_form.tags | {"other"}
    for key in (key for key, fields in fields_by_key(lang).items() if "count" in fields):
        assert {f"{key}_{form}" for form in forms} <= catalogue(lang).keys()


def test_the_source_asks_for_every_message_and_no_other():
    known, asked = fields_by_key("en"), list(requests())
    assert [(key, place) for key, _, place in asked if key not in known] == []
    assert [(key, place) for key, given, place in asked if given is not None and known[key] - given] == []
    course = {f"lessons.{each.id}" for lesson in s5.lessons() for each in (lesson, *lesson.exercises)}
    extras = {f"{key}.{part}" for key in course for part in ("hints", "reason", "explanation")}
    assert known.keys() - {key for key, _, _ in asked} - extras == course


def test_a_language_is_one_more_file(tmp_path):
    package = shutil.copytree(
        ROOT / "stack5_widget", tmp_path / "stack5_widget", ignore=shutil.ignore_patterns("__pycache__")
    )
    polish = {
        "play.hint": "",
        "play.your_move": "Twoj ruch",
        "play.tiles_left_one": "{count} klocek",
        "play.tiles_left_few": "{count} klocki",
        "play.tiles_left_other": "{count} klockow",
    }
    (package / "text" / "pl.json").write_text(json.dumps(polish))
    script = (
        "import stack5_widget as s5; from stack5_widget.text import say\n"
        "print(*(say('pl', 'play.tiles_left', count=n) for n in (1, 22, 12)), say('pl', 'play.hint'))\n"
        "print(s5.play(1, 'cross', lang='pl')._snapshot['head']['title'], s5.lessons()[0].title('pl'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed == "1 klocek 22 klocki 12 klockow Hint\nTwoj ruch The tile\n"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'de'"):
        say("fr", "play.hint")
