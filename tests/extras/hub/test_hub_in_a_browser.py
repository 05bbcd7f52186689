"""Two students take a lesson, one with a mouse and one with only a touch screen."""

import re

import pytest
from hub_driver import PATIENCE, wait_until
from jupyter_driver import offline_page
from playwright.sync_api import expect

from knn_teach.cli import lessons

LESSON = next(path for path in lessons.LESSONS if '"playground(' in path.read_text("utf-8"))
CODE_CELLS = sum(cell.cell_type == "code" for cell in lessons.read(LESSON).cells)
NOTE_POINTERS = "addEventListener('pointerdown', event => notePointer(event.pointerType), true)"
SAVE_TIME = 30  # seconds, well short of the two minutes after which autosave would hide a fault
expect.set_options(timeout=PATIENCE * 1000)


class Laptop:
    screen = {"width": 1400, "height": 1000}

    def __init__(self, browser):
        self.page, self.pointers = offline_page(browser, **self.screen), set()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.expose_function("notePointer", lambda kind: self.pointers.add(kind))
        self.page.add_init_script(NOTE_POINTERS)

    def press(self, target, **options):
        target.click(**options)

    def open(self, target):
        target.dblclick()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()

    def scroll_to(self, target):
        target.evaluate("element => element.scrollIntoView({block: 'center'})")


class Tablet(Laptop):
    screen = {"width": 820, "height": 1180, "has_touch": True, "is_mobile": True}

    def __init__(self, browser):
        super().__init__(browser)
        self.touch = self.page.context.new_cdp_session(self.page)

    def press(self, target, **options):
        target.tap(**options)

    def finger(self, kind, at=None):
        points = [{"x": at[0], "y": at[1]}] if at else []
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def open(self, target):
        def tap_twice():  # on a busy machine, two taps may be too far apart to count as one
            at = point(target, 0.5, 0.5)
            for _ in range(2):
                self.page.touchscreen.tap(*at)
            return self.page.locator("#jp-main-dock-panel").get_by_role("tab", name=name).count()

        name = target.inner_text()
        wait_until(tap_twice, "a double tap to open the file")

    def drag(self, start, end):
        self.finger("touchStart", start)
        for share in 0.25, 0.5, 0.75, 1:
            self.finger("touchMove", [a + share * (b - a) for a, b in zip(start, end)])
        self.page.wait_for_timeout(300)  # or it flings, and the next tap only ends the fling
        self.finger("touchEnd")

    def scroll_to(self, target):
        def swipe():
            x, y = point(panel(self.page), 0.06, 0.5)  # the margin
            offset = y - point(target, 0.5, 0.5)[1]
            if abs(offset) < 150:
                return True
            self.finger("touchStart", (x, y))
            for share in 0.5, 1:
                self.finger("touchMove", (x, y + share * max(-500, min(offset, 500))))
            self.finger("touchCancel")  # a lifted finger would leave the page gliding

        wait_until(swipe, "swipes to bring it into view")


def panel(page, lesson=LESSON):
    return page.get_by_role("tabpanel", name=lesson.name)


def point(target, across, down):
    box = target.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def is_save(response):
    return response.request.method == "PUT" and "/api/contents/" in response.url


def log_in(device, hub, name, password):
    device.page.goto(f"{hub.url}/hub/login")
    device.page.get_by_label("Username").fill(name)
    device.page.get_by_label("Password").fill(password)
    device.press(device.page.get_by_role("button", name="Sign in"))


def choose(device, menu, command):
    device.press(device.page.get_by_role("menuitem", name=menu, exact=True))
    device.press(device.page.locator(f".lm-Menu [data-command='{command}']"))


def take_the_lesson(device, account, pictures):
    page, kind = device.page, type(device).__name__.lower()
    expect(panel(page, lessons.LESSONS[0]).locator("h1").first).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.screenshot(path=pictures / f"{kind}-first-login.png")
    device.open(page.locator(".jp-DirListing-itemText", has_text=LESSON.name))
    current = panel(page)
    toolbar = current.get_by_role("toolbar", name="main area toolbar")
    expect(page.locator("#jp-main-statusbar")).to_contain_text(re.compile(f"Idle.*{LESSON.name}"))
    expect(current.locator(".jp-CodeCell")).to_have_count(CODE_CELLS)
    device.press(page.get_by_role("tab", name="File Browser"))  # give the lesson the whole width
    choose(device, "Run", "runmenu:run-all")

    # A cell of the student's own. Its number shows that every cell before it ran without error.
    device.press(toolbar.locator("[data-command='notebook:insert-cell-below']"))
    editor = current.locator(".jp-CodeCell.jp-mod-active .cm-content")
    expect(editor).to_have_text("")
    device.press(editor)
    page.keyboard.insert_text("import getpass; print('The work of', getpass.getuser())")
    choose(device, "Run", "runmenu:run")
    own = current.locator(".jp-CodeCell", has_text="getpass")
    expect(own).to_contain_text(f"The work of {account.name}")
    expect(own.locator(".jp-InputPrompt")).to_have_text(f"[{CODE_CELLS + 1}]:")

    playground = current.locator(".knn-playground").first
    tally, picture = playground.locator("[role=status]"), playground.locator("img")
    device.scroll_to(playground)
    slider = playground.get_by_role("slider", name="k", exact=True)
    before = slider.input_value()
    device.press(slider, position={"x": 160, "y": 8})
    expect(slider).not_to_have_value(before)
    expect(tally).to_contain_text(f"k = {slider.input_value()} at")
    query = re.search(r"at \(.*?\)", tally.inner_text())[0]
    device.drag(point(picture, 0.5, 0.3), point(picture, 0.3, 0.7))
    expect(tally).to_contain_text(re.compile(rf"k = \d+ (?!{re.escape(query)})at .*Prediction"))
    expect(picture).to_have_css("opacity", "1")
    page.screenshot(path=pictures / f"{kind}-playground.png")

    with page.expect_response(is_save, timeout=SAVE_TIME * 1000) as saving:
        device.press(toolbar.locator("[data-command='docmanager:save']"))
    copy = account.home / "knn-lessons" / LESSON.name
    assert saving.value.ok and f"The work of {account.name}" in copy.read_text("utf-8")
    expect(page.get_by_text("official Jupyter news")).to_have_count(0)
    assert page.faults == []


@pytest.fixture(autouse=True)
def close_pages(browser):
    yield
    for context in browser.contexts:
        context.close()


def test_a_wrong_password_and_an_unlisted_account_are_refused(hub, browser):
    listed, unlisted = hub.add_account("listed"), hub.add_account("unlisted", listed=False)
    for name, password in (listed.name, "wrong"), (unlisted.name, unlisted.password):
        device = Laptop(browser)
        log_in(device, hub, name, password)
        expect(device.page.get_by_text("Invalid username or password")).to_be_visible()
        device.page.goto(f"{hub.url}/user/{name}/lab")
        assert "/hub/login" in device.page.url
    assert not (listed.home / "knn-lessons").exists()


def test_two_students_take_a_lesson_and_return_after_a_restart(hub, browser, tmp_path):
    laptop, tablet = Laptop(browser), Tablet(browser)
    students = {laptop: hub.add_account("student01"), tablet: hub.add_account("student02")}
    for device, account in students.items():
        log_in(device, hub, account.name, account.password)
    for device, account in students.items():
        take_the_lesson(device, account, tmp_path)
    assert (laptop.pointers, tablet.pointers) == ({"mouse"}, {"touch"})

    for (device, own), other in zip(students.items(), reversed(students.values())):
        device.page.goto(f"{hub.url}/user/{own.name}/api/contents/{LESSON.name}")
        assert f"The work of {own.name}" in device.page.content()
        for path in f"lab/tree/{LESSON.name}", f"files/{LESSON.name}":
            assert device.page.goto(f"{hub.url}/user/{other.name}/{path}").status == 403
            assert "The work of" not in device.page.content()
        device.page.context.clear_cookies()

    hub.stop()
    assert [account.processes() for account in students.values()] == [[], []]
    hub.start()
    for device, account in students.items():
        log_in(device, hub, account.name, account.password)
        expect(device.page.locator("#jp-main-statusbar")).to_contain_text(LESSON.name)
        own = panel(device.page).locator(".jp-CodeCell", has_text="getpass")
        expect(own).to_contain_text(f"The work of {account.name}")
