"""A teacher and a learner, each with a browser profile of their own."""

import base64
import io
import json

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import stack5_widget as s5
from tests.classroom.test_roster import workbook
from tests.site.visitor import Visitor

CLIMB, WOBBLE, STEP = s5.lessons()[2].exercises
DROP = """(root, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
    root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
VOICES = """
    window.heard = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    Object.assign(speechSynthesis, {
        getVoices: () => %s,
        speak: ({ text, voice }) => heard.push([voice.name, text]),
        cancel: () => heard.length && heard.push("stop"),
    });
"""


def enter(board, name, value):
    field = board.root.locator(f"[name={name}]")
    field.select_option(value) if field.evaluate("field => field.tagName") == "SELECT" else field.fill(value)
    board.settle()


def test_homework_goes_the_whole_way_round(device, host):
    teacher = Visitor(device(has_touch=False, is_mobile=False).new_page(), host.url, by="mouse")
    teacher.press("For teachers")
    enter(teacher, "title", "Week 2")
    enter(teacher, "source", "flat")
    teacher.press("Add the whole lesson")
    teacher.press("Build my own …")
    teacher.lay("b2-b3")
    teacher.press("Make it a homework task")
    enter(teacher, "kind", "pick")
    enter(teacher, "caption", "Pick the <ring>.")
    teacher.pick("b3")
    teacher.press("Add to the assignment")
    teacher.press("Done: hand it out")
    link = zxingcpp.read_barcode(Image.open(io.BytesIO(teacher.root.locator(".stack5-qr").screenshot()))).text
    week = s5.Assignment.load(teacher.download("Download as a file"))
    assert link == teacher.root.locator("textarea").input_value() == week.link(host.url)

    learner = Visitor(device().new_page(), link)
    learner.press("Hint")
    learner.lay("a2-b2", CLIMB.answers[0])
    learner.press("Next")
    for hint in ("What is under the cross?", "Not allowed."):
        learner.button("Hint").press("Enter")  # a second tap there would be half a double tap
        expect(learner.notice).to_contain_text(hint)
    learner.press("Skip")
    learner.reload()
    learner.press("Not allowed")
    learner.press("Next")
    expect(learner.root).to_contain_text("Pick the <ring>.")
    learner.pick("b3")
    learner.press("Check my cells")
    learner.press("Hand in")
    enter(learner, "name", "team  a")
    learner.press("OK")
    work, code = learner.download("Download the file"), learner.root.locator("textarea").input_value()

    teacher.press("Gradebook")
    files = {
        "work.json": work.read_bytes(),
        "cut.json": b"{",
        "class.xlsx": workbook({"3b": ["Team A", "Team B"]}),
    }
    teacher.root.evaluate(DROP, [[name, base64.b64encode(each).decode()] for name, each in files.items()])
    expect(teacher.root).to_contain_text("Handed in: 1 of 2")
    expect(teacher.root).to_contain_text("cut.json could not be read")
    enter(teacher, "text", f"Here is my homework: {code}")
    teacher.press("Take in the codes")
    teacher.reload()
    rows = teacher.root.locator("[data-sheet$=figures] tbody tr")
    assert [row.split("\t")[:8] for row in rows.all_inner_texts()] == [
        ["Team A", "4", "4", "3", "1", "3", "50%", "✓"],
        ["Team B", "4", "0", "0", "0", "0", "", "–"],
    ]
    frame = s5.gradebook([work, code], ["Team A", "Team B"], week)
    assert frame.loc["Team A", "set":"first_try"].tolist() == [4, 4, 3, 1, 3, 0.5]
    kit = teacher.page.request.get(
        host.url + teacher.page.get_by_role("link", name="A4").get_attribute("href")
    )
    assert kit.body().startswith(b"%PDF")


def test_a_task_is_read_aloud_by_a_local_voice_alone(device, host):
    voices = [
        {"name": "far", "lang": "en-US", "localService": False},
        {"name": "near", "lang": "de_DE", "localService": True},
    ]
    (context := device()).add_init_script(VOICES % json.dumps(voices))
    board = Visitor(context.new_page(), f"{host.url}#learn?lesson=3")
    expect(board.button("Read aloud")).to_have_count(0)
    board.follow("learn?lesson=3&lang=de")
    board.press("Vorlesen")
    board.press("Überspringen")
    board.page.wait_for_function("heard.length > 1")
    assert board.page.evaluate("heard") == [["near", CLIMB.question("de")], "stop"]
