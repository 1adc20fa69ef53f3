"""Saved mails and a platform's zip, read by the page's own Python."""

import base64

from playwright.sync_api import expect

from tests.classroom.test_hand_ins import code, mail, work
from tests.records.helpers import zipped
from tests.site.test_class import DROP
from tests.site.visitor import Visitor
from tests.storage.outlook import compound_file, message


def test_mails_and_a_platforms_zip_are_taken_in(device, host):
    teacher = Visitor(device(has_touch=False, is_mobile=False).new_page(), host.url, by="mouse")
    teacher.press("For teachers")
    teacher.press("Gradebook")
    download = {
        "Team C_11_assignsubmission_onlinetext/onlinetext.html": f"<p>{code()}</p>",
        "####.json": work(),
    }
    files = {
        "a.eml": bytes(mail("Hello", ("progress.json", work("Team A")))),
        "b.msg": compound_file(message(code("Team B"))),
        "all.zip": zipped(download).replace(b"####", "Jörg".encode("cp850")),
    }
    teacher.root.evaluate(DROP, [[name, base64.b64encode(each).decode()] for name, each in files.items()])
    rows = teacher.root.locator("[data-sheet$=figures] tbody tr")
    expect(rows).to_contain_text(["Jörg", "Team A", "Team B", "Team C"])
