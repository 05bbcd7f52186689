"""What a learner and a teacher see in a real browser."""

import pytest
from jupyter_driver import lab, offline_page, run_all
from playwright.sync_api import expect

from knn_teach.cli import lessons


@pytest.fixture(autouse=True)
def close_pages(browser):
    yield
    for context in browser.contexts:  # or an old tab would talk to the next server on its port
        context.close()


def restart_kernel(page):
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator(".lm-Menu [data-command='kernelmenu:restart']").click()
    with page.expect_response(lambda response: "/restart" in response.url):
        page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")


def test_a_learner_takes_a_lesson(browser, tmp_path):
    with lab(tmp_path) as address:
        page = offline_page(browser, height=9000)  # tall, so that every cell is drawn
        page.goto(address)
        expect(page.get_by_role("heading", name="Is this film a romance?")).to_be_visible()
        page.locator("a:visible", has_text="Can you write kNN yourself?").click()
        page.locator("a:visible", has_text="What if the neighbors disagree?").click()
        expect(page.get_by_role("heading", name="The green circle")).to_be_visible()
        lesson = page.locator(".jp-NotebookPanel", has_text="The green circle")
        expect(lesson.locator(".jp-RenderedImage img")).to_have_count(3)  # one is the still

        run_all(page)
        tally = page.locator(".knn-playground [role=status]")
        expect(tally).to_contain_text("k = 3 at (0, 0). Votes: triangle 2, square 1.")
        slider = page.get_by_role("slider", name="k", exact=True)
        slider.press("ArrowRight")
        slider.press("ArrowRight")
        expect(tally).to_contain_text("Votes: triangle 2, square 3. Prediction: square.")
        page.get_by_label("weights", exact=True).select_option("distance")
        expect(tally).to_contain_text("Weights: triangle 1.77, square 1.45. Prediction: triangle.")
        page.get_by_label("weights", exact=True).select_option("uniform")

        picture = page.locator(".knn-playground img")
        box = picture.bounding_box()
        picture.click(position={"x": 0.27 * box["width"], "y": 0.75 * box["height"]})
        expect(tally).to_contain_text("Votes: square 5. Prediction: square.")

        # A hundred moves within one instant cost two requests, and end on the last value.
        tally.evaluate("""tally => {
            window.replies = 0;
            new MutationObserver(() => window.replies++).observe(tally, {childList: true});
        }""")
        slider.evaluate("""slider => {
            for (let move = 99; move >= 0; move--) {
                slider.value = move ? 2 + move % 9 : 1;
                slider.dispatchEvent(new Event("input", {bubbles: true}));
            }
        }""")
        expect(tally).to_contain_text("k = 1 at")
        assert page.evaluate("window.replies") == 2

        solution = lesson.locator("details", has_text='winner = "dog"')
        expect(solution.locator("pre code")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre code")).to_be_visible()
        expect(lesson.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(0)

        lesson.get_by_role("link", name="What would the model say everywhere?").click()
        expect(page.get_by_role("heading", name="A made-up forest")).to_be_visible()


def test_a_learner_slips_and_restarts(browser, tmp_path):
    with lab(tmp_path) as address:
        page = offline_page(browser, height=9000)
        page.goto(address)
        run_all(page)
        cells = page.locator(".jp-CodeCell")
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).not_to_have_count(0)
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)

        def answer(source):
            cells.nth(7).locator(".jp-InputArea-editor").click()
            cells.nth(7).locator(".cm-content").fill(source)
            page.keyboard.press("Shift+Enter")
            page.keyboard.press("Shift+Enter")

        answer("model = None\nmy_distance = 18.9")
        expect(cells.nth(8)).to_contain_text("✓ Right.")
        answer("del my_distance")
        expect(cells.nth(8)).to_contain_text("Nothing is named my_distance")
        answer("my_distance = (16² + 10²) ** 0.5")
        expect(cells.nth(8)).to_contain_text("two stars: `** 2`")

        restart_kernel(page)
        answer("my_distance = distances.min()")
        expect(cells.nth(7)).to_contain_text("If you restarted the kernel")


def test_the_playground_by_touch_and_keys_and_after_a_restart(browser, tmp_path):
    page = offline_page(browser, height=9000, has_touch=True)
    tally, picture = (
        page.locator(".knn-playground [role=status]"),
        page.locator(".knn-playground img"),
    )
    with lab(tmp_path, "vote") as address:
        page.goto(address)
        run_all(page)
        expect(tally).to_contain_text("k = 3 at (0, 0)")
        expect(page.get_by_text("official Jupyter news")).to_have_count(0)

        box, touch = picture.bounding_box(), page.context.new_cdp_session(page)

        def finger(kind, across=None, down=None):
            at = across and {
                "x": box["x"] + across * box["width"],
                "y": box["y"] + down * box["height"],
            }
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at] if at else []}
            )

        finger("touchStart", 0.5, 0.3)
        finger("touchMove", 0.4, 0.5)
        finger("touchMove", 0.27, 0.75)
        expect(tally).to_contain_text("Votes: square 3.")  # while the finger is still down
        finger("touchEnd")

        page.get_by_label("tool", exact=True).select_option("add a point")
        page.get_by_label("class", exact=True).select_option("triangle")
        for key in "Enter", "ArrowUp", "Enter":
            picture.press(key)
        expect(tally).to_contain_text("Votes: triangle 2, square 1.")
        page.get_by_label("tool", exact=True).select_option("remove a point")
        picture.tap(position={"x": 0.27 * box["width"], "y": 0.75 * box["height"]})
        expect(tally).to_contain_text("Votes: triangle 1, square 2.")

        slider = page.get_by_role("slider", name="k", exact=True)
        slider.press("End")
        expect(tally).to_contain_text("k = 12 at")
        for _ in range(3):
            picture.press("Enter")
        expect(tally).to_contain_text("k = 9 at")
        page.get_by_role("button", name="Put the points back").click()
        expect(tally).to_contain_text("k = 11 at")
        expect(slider).to_have_value("11")

        with page.expect_response(
            lambda response: response.request.method == "PUT" and "contents" in response.url
        ):
            picture.press("Control+s")
        restart_kernel(page)
        picture.press("ArrowUp")
        expect(tally).to_contain_text("Python is not answering")
        page.goto("about:blank")

    assert lessons.WIDGET in (tmp_path / "lessons" / "03_the_vote.ipynb").read_text("utf-8")
    with lab(tmp_path) as address:  # it comes back to lesson 3
        page.goto(address)
        expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        expect(page.locator(".jupyter-widgets")).to_have_count(0)
        expect(page.get_by_role("heading", name="The green circle")).to_be_visible()


def test_a_learner_draws_a_digit(browser, tmp_path):
    with lab(tmp_path, "06") as address:
        page = offline_page(browser, height=12000)
        page.goto(address)
        run_all(page)
        tally = page.locator(".knn-pad [role=status]")
        expect(tally).to_contain_text("Prediction: 7")
        expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
        box = page.locator(".knn-pad canvas").bounding_box()
        page.mouse.click(box["x"] + 120, box["y"] + 120)
        ink = "square => square.getContext('2d').getImageData(240, 240, 1, 1).data[3]"
        assert page.locator(".knn-pad canvas").evaluate(ink) == 255
        page.get_by_role("button", name="Clear", exact=True).click()
        page.mouse.move(box["x"] + 200, box["y"] + 150)
        page.mouse.down()
        page.mouse.move(box["x"] + 195, box["y"] + 220, steps=9)
        page.mouse.up()
        expect(tally).to_contain_text("Prediction: 1")
        before = tally.inner_text()
        page.get_by_label("center and scale").uncheck()
        expect(tally).not_to_have_text(before)
        page.get_by_role("button", name="Clear", exact=True).click()
        expect(tally).to_have_text("Draw a digit in the square.")


def test_a_learner_takes_a_lesson_in_chinese(browser, tmp_path):
    with lab(tmp_path, "--lang", "zh", "03") as address:
        page = offline_page(browser, height=9000)
        page.goto(address)
        expect(page.get_by_role("heading", name="近邻意见不一怎么办？")).to_be_visible()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("空闲")

        page.locator(".jp-CodeCell", has_text="renamed = y").click()
        page.keyboard.press("Control+Enter")  # before the lesson has said what its language is
        expect(page.get_by_text("名字 `y` 没有定义")).to_be_visible()

        page.get_by_role("menuitem", name="运行", exact=True).click()
        expect(page.get_by_role("menuitem", name="运行选中单元格上方的所有单元格")).to_be_visible()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        tally = page.locator(".knn-playground [role=status]")
        expect(tally).to_contain_text("票数：三角形 triangle 2, 正方形 square 1。")
        page.get_by_label("权重 weights", exact=True).select_option("按距离 distance")
        expect(tally).to_contain_text("权重：")
        page.get_by_label("工具", exact=True).select_option("添加一个点")
        page.get_by_label("类别", exact=True).select_option("正方形 square")
        page.locator(".knn-playground img").press("Enter")
        expect(tally).to_contain_text("预测：正方形 square。")
