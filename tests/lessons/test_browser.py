"""What a learner and a teacher see in a real browser."""

import pytest
from jupyter_driver import lab, offline_page, run_all
from playwright.sync_api import expect

from knn_teach.cli import lessons
from knn_teach.cli.export import export


def test_a_learner_takes_a_lesson(browser, tmp_path):
    with lab(tmp_path) as address:
        page = offline_page(browser, height=9000)  # tall, so that every cell is drawn
        page.goto(address)
        expect(page.get_by_role("heading", name="Is this film a romance?")).to_be_visible()
        page.locator("a:visible", has_text="Can you write kNN yourself?").click()
        page.locator("a:visible", has_text="What if the neighbors disagree?").click()
        expect(page.get_by_role("heading", name="The green circle")).to_be_visible()
        lesson = page.locator(".jp-NotebookPanel", has_text="The green circle")
        expect(lesson.locator(".jp-RenderedImage img")).to_have_count(2)  # one is the still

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
        expect(page.locator(".jp-InputPrompt", has_text="[11]")).to_be_visible()

        def answer(source):
            cells.nth(7).locator(".cm-content").fill(source)
            page.keyboard.press("Shift+Enter")
            page.keyboard.press("Shift+Enter")

        answer("model = None\nmy_distance = 18.9")
        expect(cells.nth(7)).to_contain_text("the lesson already uses `model`")
        expect(cells.nth(8)).to_contain_text("✓ Right.")
        answer("distance = 18.9")
        expect(cells.nth(8)).to_contain_text("Nothing is named my_distance")

        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.locator(".lm-Menu [data-command='kernelmenu:restart']").click()
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.locator("#jp-main-statusbar")).not_to_contain_text("Idle")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        answer("my_distance = distances.min()")
        expect(cells.nth(7)).to_contain_text("If you restarted the kernel")


@pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda path: path.stem)
def test_slides_fit_at_a_readable_size(browser, lesson, tmp_path):
    export([lesson], "slides", True, tmp_path)
    page = offline_page(browser)
    page.goto((tmp_path / f"{lesson.stem}.slides.html").as_uri())
    slides = page.locator(".slide-body").evaluate_all("""bodies => bodies.map(body => {
        body.querySelectorAll("details").forEach(details => (details.open = true));
        fit(body);
        const wide = [body, ...body.querySelectorAll("div")]
            .some(part => part.scrollWidth > part.clientWidth + 1);
        return [+body.style.zoom, body.getBoundingClientRect().height, wide, body.innerText];
    })""")
    page.close()
    assert len(slides) > 5
    for zoom, height, wide, text in slides:
        assert zoom >= 2 / 3 and height <= 721 and not wide, text
