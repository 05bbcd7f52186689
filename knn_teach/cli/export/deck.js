// Lay the slides out at 1280 by 720, and step through them.
const deck = document.querySelector(".deck");
const SMALLEST = 0.99; // of a figure's stored size, at which its labels are 16 px
const LARGEST = 1.3; // beyond this a figure looks blurred
const WIDEST = 1228; // pixels between a slide's margins
const CONTROLS = 310; // pixels that a playground's controls take beside its picture
const TALLEST = 610; // pixels that a title leaves for a figure

const bodyOf = (slide) => slide.querySelector(".body");
const overflows = (slide) => bodyOf(slide).scrollHeight > bodyOf(slide).clientHeight;
const stepped = (slide) => [...slide.querySelectorAll("[data-step]")];
const isProse = (block) => block?.matches("p, h3");

function resize(image, scale) {
  const room = WIDEST - (image.closest(".replay") ? CONTROLS : 0);
  const most = Math.min(room / image.naturalWidth, TALLEST / image.naturalHeight);
  image.style.width = `${image.naturalWidth * Math.min(scale, most)}px`;
}

// Text never shrinks to fit. What is too much goes on to a further slide with the same title.
function paginate(slide) {
  const blocks = [...bodyOf(slide).children];
  bodyOf(slide).replaceChildren();
  for (const block of blocks) {
    block.querySelectorAll("figure img").forEach((image) => resize(image, SMALLEST));
    const before = bodyOf(slide).lastElementChild;
    bodyOf(slide).append(block);
    if (!before || !overflows(slide)) continue;
    block.remove();
    const full = slide;
    full.after((slide = full.cloneNode(true)));
    slide.classList.remove("opening");
    bodyOf(slide).replaceChildren(block);
    // Prose keeps the last picture in view, if there is room.
    const picture = isProse(block) && [...full.querySelectorAll(".body > figure")].at(-1)?.cloneNode(true);
    if (!picture) continue;
    picture.dataset.step = block.dataset.step;
    block.before(picture);
    if (overflows(slide)) picture.remove();
  }
}

// Figures grow into the room that is left.
function fitFigures(slide) {
  const images = slide.querySelectorAll(".body figure img");
  for (let scale = LARGEST; scale > 0.5; scale -= 0.005) {
    images.forEach((image) => resize(image, scale));
    if (!overflows(slide)) break;
  }
}

function enlargeText(slide) {
  if (slide.matches(".opening") || slide.querySelector(".body :is(img, .output)")) return;
  slide.classList.add("roomy");
  const isTooWide = bodyOf(slide).scrollWidth > bodyOf(slide).clientWidth;
  if (overflows(slide) || isTooWide) slide.classList.remove("roomy");
}

let stops = []; // each press of a key goes to the next of these: [slide, step]
let place = 0;
let notesWindow = null;

function show(wanted) {
  place = Math.max(0, Math.min(wanted, stops.length - 1));
  const [slide, step] = stops[place];
  deck.querySelector(".current")?.classList.remove("current");
  slide.classList.add("current");
  for (const block of stepped(slide)) block.classList.toggle("later", +block.dataset.step > step);
  history.replaceState(null, "", `#${[...deck.children].indexOf(slide) + 1}`);
  if (notesWindow && !notesWindow.closed) {
    const notes = [slide.querySelector("h2"), ...slide.querySelector(".notes").children];
    notesWindow.document.body.replaceChildren(...notes.map((each) => each.cloneNode(true)));
  }
}

function showSlideInAddress() {
  show(stops.findIndex(([slide]) => slide === deck.children[location.hash.slice(1) - 1]));
}

function openNotes() {
  notesWindow = open("", "notes", "width=640,height=640");
  notesWindow.document.title = document.querySelector("#notes").title;
  const look = "body { font: 22px/1.4 system-ui, sans-serif; margin: 1em } img { max-width: 100% }";
  notesWindow.document.head.append(Object.assign(document.createElement("style"), { textContent: look }));
  notesWindow.onkeydown = onKey;
  show(place);
}

function onKey(event) {
  const isForControl = event.target.matches("input, select") && !/^( |Page.*)$/.test(event.key);
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  const forward = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": event.shiftKey ? -1 : 1 };
  const move = { ...forward, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity, End: Infinity };
  if (event.key in move) show(place + move[event.key]);
  else if (event.key.toLowerCase() === "s") openNotes();
  else if (event.key.toLowerCase() === "f") document.documentElement.requestFullscreen();
  else return;
  event.preventDefault();
  event.target.blur();
}

function fitWindow() {
  deck.style.scale = Math.min(innerWidth / 1280, innerHeight / 720);
}

function startDeck() {
  [...deck.children].forEach(paginate);
  [...deck.children].forEach((slide, number, slides) => {
    fitFigures(slide);
    enlargeText(slide);
    slide.dataset.number = `${number + 1} / ${slides.length}`;
    const steps = new Set(stepped(slide).map((block) => +block.dataset.step));
    stops.push(...[...(steps.size ? steps : [0])].sort((a, b) => a - b).map((step) => [slide, step]));
  });
  fitWindow();
  showSlideInAddress();
  addEventListener("resize", fitWindow);
  addEventListener("hashchange", showSlideInAddress);
  addEventListener("keydown", onKey);
  document.querySelector("#back").onclick = () => show(place - 1);
  document.querySelector("#forward").onclick = () => show(place + 1);
  document.querySelector("#notes").onclick = openNotes;
}
