"""The whole course as pages and decks, in Chromium with no network."""

import re

import nbformat
import pytest
from jupyter_driver import offline_page
from playwright.sync_api import expect

from knn_teach.cli.export import export
from knn_teach.cli.lessons import EDITIONS, LESSONS, edition, lectures_in
from knn_teach.translation import _, set_language

STEMS = [path.stem for path in LESSONS]
each_lesson = pytest.mark.parametrize("stem", [*STEMS, *(f"zh/{stem}" for stem in STEMS)])
LECTURES = [place + path.stem for place in ("", "zh/") for path in lectures_in(EDITIONS["en"])]
ORDERS = (
    r"(?i)shift\+enter|run (the|this|all)\b|click the picture|drag (the|your)|from the menu"
    "|运行(这个|所有|选中)|拖到"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for language, place in ("zh", "zh"), ("en", ""):
        set_language(language)
        export(edition(language), "html", False, folder / "pages" / place)
        export(edition(language), "slides", True, folder / "decks" / place)
        export(lectures_in(EDITIONS[language]), "slides", False, folder / "talks" / place)
    return folder


@pytest.fixture
def visit(browser, site):
    pages = []

    def visit(name, width=1280, height=720):
        pages.append(page := offline_page(browser, height, width))
        page.goto((site / name).as_uri())
        page.wait_for_selector("body[data-ready]", state="attached")
        return page

    yield visit
    for page in pages:
        assert page.faults == []
        page.close()


@each_lesson
def test_a_page_fits_a_phone_and_gives_nothing_away(visit, site, stem):
    page = visit(name := f"pages/{stem}.html", width=390)
    page.evaluate("unfold()")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    text = page.inner_text("main")
    set_language(page.locator("html").get_attribute("lang")[:2])
    assert _("Hint") in text and _("Solution") not in text and not re.search(ORDERS, text)
    assert (site / name).stat().st_size < 4e6  # of which MathJax is 0.9
    for link in page.locator("a").evaluate_all("all => all.map(a => a.getAttribute('href'))"):
        assert ((site / name).parent / link).exists()


# What the browser has laid out on each slide, in the page's own pixels.
MEASURE = """[...document.querySelectorAll(".slide")].map(slide => {
    const body = slide.querySelector(".body");
    const all = [...body.querySelectorAll("*:not(script, style, option, mjx-container *)")];
    const boxes = all.map(each => each.getBoundingClientRect()).filter(box => box.width);
    const images = [...body.querySelectorAll("img")];
    const words = body.cloneNode(true);
    for (const each of words.querySelectorAll("script, .controls, .formula, table")) each.remove();
    return {
        title: slide.querySelector("h2").textContent,
        bottom: Math.max(0, ...boxes.map(box => box.bottom)),
        right: Math.max(0, ...boxes.map(box => box.right)),
        text: Math.min(99, ...all.map(each => parseFloat(getComputedStyle(each).fontSize))),
        scale: Math.min(9, ...images.map(each => each.width / each.naturalWidth)),
        code: [...body.querySelectorAll(".highlight")].map(each => each.textContent).join(),
        words: words.textContent.trim().split(/\\s+/).length,
        notes: slide.querySelector("aside").textContent,
        pictures: images.length,
        questions: body.querySelectorAll("h3").length,
    };
})"""


def assert_legible(slides):
    assert len(slides) > 5
    for slide in slides:
        assert slide["title"] and slide["text"] >= 20 and "plt." not in slide["code"], slide
        assert slide["bottom"] <= 720 - 28 and slide["right"] <= 1280 - 24, slide
        assert slide["scale"] * 13 * 90 / 72 >= 16, slide  # the style's smallest labels, in pixels


@each_lesson
def test_every_slide_has_a_title_and_can_be_read_from_the_back(visit, stem):
    assert_legible(visit(f"decks/{stem}.slides.html").evaluate(MEASURE))


@pytest.mark.parametrize("stem", LECTURES)
def test_a_lecture_has_short_slides_that_fill_fifty_minutes(visit, stem):
    assert_legible(slides := visit(f"talks/{stem}.slides.html").evaluate(MEASURE))
    minutes = [int(re.search(r"\d+", slide["notes"])[0]) for slide in slides]
    assert minutes == sorted(set(minutes)) and minutes[-1] == 49  # so no slide was carried over
    assert 20 <= len(slides) <= 35 and sum(slide["questions"] for slide in slides) in (3, 4)
    assert 2 * sum(slide["pictures"] > 0 for slide in slides) >= len(slides)
    assert max(slide["words"] for slide in slides) <= 50


def test_a_picture_is_built_up_in_steps_beside_its_notes(visit):
    page = visit("talks/lecture4_at_scale.slides.html")
    with page.expect_popup() as notes:
        page.keyboard.press("s")
    seen = []
    for _step in range(3):
        page.keyboard.press("Space")
        seen.append(page.locator(".current img:visible").get_attribute("src"))
    assert len(set(seen)) == 3
    expect(notes.value.locator("body")).to_contain_text("Minute 1.")


FORMULAS = [
    r"\begin{aligned} a &= b \\ &= c \end{aligned}",
    r"\operatorname*{arg\,max}_{c} \sum_{i=1}^{n} \mathbb{1}[y_i = c]",
    r"f(x) = \begin{cases} 1 & \text{if } x < 0 \\ 0 & \text{otherwise} \end{cases}",
    r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix} \boldsymbol{\mu} \sim \mathcal{N}(0, \Sigma)",
    r"\newcommand{\E}{\mathbb{E}} \E[\hat\theta] \xrightarrow{p} \binom{n}{k} \tag{1}",
    r"\underbrace{\lVert x \rVert_2}_{\text{norm}} \overset{\text{iid}}{\le} \left| x \right|",
]


@pytest.mark.parametrize("to", ["html", "slides"])
def test_a_statistics_teachers_formulas(visit, site, tmp_path, to):
    texts = [f"$${each}$$" for each in FORMULAS] + [r"\begin{align*} a &< b \end{align*}"]
    cells = [nbformat.v4.new_markdown_cell(text) for text in texts]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "ours.ipynb")
    export([tmp_path / "ours.ipynb"], to, False, tmp_path)
    page = visit(next(tmp_path.glob("ours*html")))
    assert page.locator(".formula > mjx-container > svg").count() == len(texts)
    assert page.locator(".formula svg :is([data-mjx-error], [fill=red])").count() == 0
    drawn = page.locator(".formula svg [data-c]").evaluate_all("all => all.map(c => c.dataset.c)")
    assert not {"26", "2217"} & set(drawn) and "1D53C" in drawn  # no & or *, and a double-struck E
    assert page.locator(".formula svg text").all_text_contents() == ["𝟙"]  # MathJax's font lacks it


@pytest.mark.parametrize("stem", ["03_the_vote", "04_decision_regions", "13_your_own_table"])
def test_on_paper_nothing_is_cut_off_answered_or_to_be_moved(visit, stem):
    page = visit(f"pages/{stem}.html", width=680)  # A4, inside its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    edges = page.locator("main *").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    text = page.inner_text("main")
    assert max(edges) <= 680 and "Concept question 1" in text
    assert " is right." not in text.partition("Concept question 1")[2] and "slider" not in text


def test_a_joined_deck_keeps_enough_values_of_k(visit, tmp_path):
    export([LESSONS[3], LESSONS[7]], "slides", False, tmp_path, join=True)
    sliders = visit(next(tmp_path.glob("lessons_*"))).locator("input[type=range]")
    assert min(sliders.evaluate_all("all => all.map(each => +each.max)")) >= 3


def press_until(page, key, is_there):
    assert any(is_there() or page.keyboard.press(key) for _ in range(80))


def test_keys_reveal_a_question_then_its_picture_and_then_its_answer(visit):
    page = visit("decks/07_choosing_k.slides.html")
    slide = page.locator(".current")
    press_until(page, "Space", lambda: "alone show both?" in slide.locator(".body").inner_text())
    answer, picture = slide.get_by_text("follows the noise"), slide.locator("img")
    for hidden in picture, answer:
        expect(hidden).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(hidden).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(answer).to_be_hidden()
    page.reload()
    expect(slide).to_contain_text("alone show both?")
    for key, title in ("End", "What to take away"), ("Home", "7. How should you choose k?"):
        page.keyboard.press(key)
        expect(slide.locator("h2")).to_have_text(title)


@pytest.mark.parametrize(
    ("stem", "right"), [("02_four_points", "A is right"), ("zh/02_four_points", "A 正确")]
)
def test_a_concept_question_shows_its_options_and_then_its_answer(visit, stem, right):
    page = visit(f"decks/{stem}.slides.html")
    slide = page.locator(".current .body")
    press_until(page, "Space", lambda: "[9, 2, 5]" in slide.inner_text())
    expect(slide.locator("li:visible")).to_have_count(3)
    expect(slide.get_by_text(right)).to_be_hidden()
    page.keyboard.press("Space")
    expect(slide.locator("li:visible")).to_have_count(6)
    expect(slide.get_by_text(right)).to_be_visible()


def test_a_deck_prints_a_slide_to_a_page(visit):
    page = visit("decks/01_movies.slides.html")
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.locator(".slide").count()


@pytest.mark.parametrize("name", ["pages/03_the_vote.html", "decks/03_the_vote.slides.html"])
def test_the_playground_is_replayed(visit, name):
    page = visit(name)
    slider, tally, picture = (
        page.get_by_role("slider"),
        page.get_by_role("status"),
        page.locator(".replay img"),
    )
    press_until(page, "PageDown", slider.count)
    before = picture.get_attribute("src")
    slider.press("ArrowRight")
    expect(tally).to_contain_text("k = 4 at (0, 0). Votes: triangle 2, square 2.")
    slider.press("ArrowRight")
    page.get_by_label("weights", exact=True).select_option("distance")
    expect(tally).to_contain_text("Weights: triangle 1.77, square 1.45.")
    assert picture.get_attribute("src") != before and page.locator("select").count() == 1


def test_two_menus_are_replayed_together(visit):
    page = visit("pages/08_distance.html")
    expect(page.get_by_role("status")).to_contain_text("k = 5 at (55.8, 4000). Votes: Adelie 5")
    page.get_by_label("scale", exact=True).select_option("standard")
    page.get_by_label("metric", exact=True).select_option("manhattan")
    expect(page.get_by_role("status")).to_contain_text(re.compile("k = 5 .*Prediction: Chinstrap"))
