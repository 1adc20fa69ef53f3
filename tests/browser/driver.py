"""A notebook and a board, as a test sees them."""

import json
from itertools import count

from playwright.sync_api import expect

import stack5_widget as s5
from tests.browser.hosts import write_notebook

expect.set_options(timeout=60_000)  # long enough for a cold compile beside other tests
_numbers = count(1)
PRELUDE = "import json, threading, time, stack5_widget as s5"
PANEL = "(window.jupyterapp?.shell.currentWidget)"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"


class Notebook:
    """An open notebook in JupyterLab, or with `app="notebooks"` in Notebook 7."""

    def __init__(self, page, server, name=None, app="lab"):
        self.page, self.server = page, server
        self.name = name or f"test-{next(_numbers)}.ipynb"
        if name is None:
            write_notebook(server.folder / self.name, "", "")
        where = f"lab/workspaces/w{next(_numbers)}/tree" if app == "lab" else app
        page.goto(f"{server.url}/{where}/{self.name}?token={server.token}")
        self.wait_for_kernel()
        if app == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")
        self.run(PRELUDE)

    def wait_for_kernel(self):
        ready = f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"
        self.page.wait_for_function(f"{ready} && !document.querySelector('#jupyterlab-splash')")

    def command(self, name, **arguments):
        self.page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments])

    def run_cell(self, code=None, index=0):
        self.page.evaluate(
            f"""([code, index]) => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = index;
                if (code !== null) notebook.activeCell.model.sharedModel.setSource(code);
            }}""",
            [code, index],
        )
        self.command("notebook:run-cell")

    def show(self, code=None, index=0):
        """Run a cell and return the first board in its output."""
        self.run_cell(code, index)
        output = self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")
        output.locator(".stack5, [data-mime-type$=stderr]").first.wait_for()
        assert output.locator(".stack5").count(), output.inner_text()
        return Board(output.locator(".stack5").first)

    def run(self, code):
        reply = self.page.evaluate(
            f"""async code => {{
                let printed = "";
                const future = {KERNEL}.requestExecute({{code}});
                future.onIOPub = ({{content}}) => {{
                    printed += content.name === "stdout" ? content.text : "";
                }};
                return {{...(await future.done).content, printed}};
            }}""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return reply["printed"]

    def value(self, expression):
        return json.loads(self.run(f"print(json.dumps({expression}, default=str))"))

    def position(self):
        return eval(self.value("repr(w.game.position)"), {"s5": s5})

    def restart_kernel(self, prelude=PRELUDE):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()
        self.run(prelude)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()
        return self.restored_board()

    def restored_board(self):
        """The first board of a notebook that was opened on a running kernel.

        ipywidgets looks for a saved output's model every 100 ms, and gives up after 2 s with no last look. If
        the kernel's widgets arrive in that last pause, it says "model not found" for good, of any widget.
        The outputs are then drawn once more, from the models that it has restored by now.
        """
        root = self.page.locator(".stack5").first
        given_up = self.page.get_by_text("Error displaying widget: model not found")
        root.or_(given_up).first.wait_for()
        if given_up.count():
            self.page.evaluate(
                f"""for (const {{outputs}} of {PANEL}.content.model.cells)
                    outputs?.fromJSON(outputs.toJSON())"""
            )
        return Board(root)

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_function(f"document.body.dataset.jpThemeName === 'JupyterLab {theme}'")
        self.page.wait_for_function("!document.querySelector('#jupyterlab-splash')")

    def cell_count(self):
        return self.page.evaluate(f"{PANEL}.content.widgets.length")

    def close(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.page.context.close()


class Board:
    """`by` is how cells and buttons are worked: "mouse", "touch" or "keys"."""

    def __init__(self, root, by="mouse"):
        self.root, self.page, self.by = root, root.page, by
        self.grid = root.get_by_role("grid")
        self.title = root.locator(".stack5-title")
        self.notice = root.locator(".stack5-notices")

    def cell(self, name):
        return self.root.locator(f'[data-cell="{name}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        button = self.button(name).first
        if self.by == "keys":
            self.tab_to(button)
            self.page.keyboard.press("Enter")
        else:
            button.tap() if self.by == "touch" else button.click()
        self.settle()

    def tab_to(self, target):
        """By Tab and Shift+Tab alone, from wherever in the widget the focus is."""
        where = """(target) => {
            const active = target.getRootNode().activeElement;
            return active === target ? "" : active.compareDocumentPosition(target) & 4 ? "Tab" : "Shift+Tab";
        }"""
        for _ in range(60):
            if not (key := target.evaluate(where)):
                return
            self.page.keyboard.press(key)
        raise AssertionError("The control cannot be reached by keyboard.")

    def pick(self, *cells):
        for cell in map(str, cells):
            if self.by == "keys":
                self.tab_to(self.grid)
                self.page.keyboard.type(cell)
                self.page.keyboard.press("Enter")
            else:
                self.cell(cell).tap() if self.by == "touch" else self.cell(cell).click()

    def lay(self, *moves):
        """Moves in the record's notation; the mover's own half is picked first."""
        for move in map(s5.Move.parse, moves):
            self.settle()
            self.pick(*(reversed(move) if self.ply % 2 else move))
        self.settle()

    def drag(self, start, end, button="left"):
        self.cell(start).hover()
        box = self.cell(end).bounding_box()
        self.page.mouse.down(button=button)
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up(button=button)
        self.settle()

    def upload(self, content, name="club.s5"):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.root.locator("[type=file]").set_input_files(file)

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return download.value.path()

    def settle(self):
        """Until every intent is answered, Python is idle and nothing more is to be shown."""
        expect(
            self.root.locator("xpath=self::*[@data-settled='true'][not(../@data-waiting)]")
        ).to_be_attached()

    def expect_ply(self, ply):
        expect(self.root).to_have_attribute("data-ply", str(ply))

    @property
    def ply(self):
        return int(self.root.get_attribute("data-ply"))

    def moves(self):
        return self.root.locator(".stack5-moves > .stack5-move").all_inner_texts()

    def play_to_the_end(self, rules=None):
        """Against the computer, knowing only what the page shows. Returns the final position."""
        player = s5.Engine(2, seed=1)
        while True:
            self.settle()
            position = s5.Position(rules or s5.Rules()).play(*self.moves())
            if position.outcome():
                expect(self.notice).to_contain_text(position.outcome().explain())
                return position
            self.lay(player(position))

    def go(self, *rows):
        """From a home's menu."""
        if self.root.get_attribute("data-mode") != "menu":
            self.press("☰ Menu")
        for row in rows:
            self.root.get_by_role("button", name=row).first.click()
            self.settle()

    def finish_lesson(self, lesson):
        for number, exercise in enumerate(lesson.exercises):
            if number:
                self.press("Next")
            if exercise.kind == "lay":
                self.lay(exercise.answers[0])
            elif exercise.kind == "judge":
                self.press("Allowed" if exercise.answers[0] else "Not allowed")
            else:
                self.pick(*exercise.answers)
                self.press("Check my cells")
        expect(self.notice).to_contain_text("This part is done")
