// The playground's controls. This follows live.js.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function render({ model, el }) {
  el.classList.add("knn-playground");
  const say = speaker(model);
  const start = model.get("request");
  const [settings, editing] = [controlBar(el), controlBar(el)];
  function menu(bar, name, texts, chosen = 0) {
    const label = add(bar, "label", { textContent: `${name} ` });
    const select = add(label, "select", { ariaLabel: name, style: "font:inherit; max-width:220px" });
    for (const text of texts) add(select, "option", { textContent: text });
    select.selectedIndex = chosen;
    return select;
  }

  const slider = add(add(settings, "label", { textContent: "k " }), "input", {
    type: "range", min: 1, max: model.get("reply").most_k, value: start.k, ariaLabel: "k",
    style: "width:200px; vertical-align:middle",
  });
  const menus = Object.entries(model.get("choices")).map(([name, { title, values, texts }]) => {
    const select = menu(settings, title, texts, values.indexOf(start[name]));
    return () => [name, values[select.selectedIndex]];
  });
  const tools = model.get("tools");
  const tool = menu(editing, say("tool"), Object.values(tools));
  const toolName = () => Object.keys(tools)[tool.selectedIndex];
  const label = menu(editing, say("class"), model.get("classes"));
  const showClass = () => (label.parentElement.hidden = toolName() !== "add a point");
  showClass();
  const reset = add(editing, "button", { textContent: say("Put the points back"), style: "font:inherit" });
  const picture = add(el, "img", {
    alt: say("Decision regions, with the query joined to its neighbors."),
    draggable: false, tabIndex: 0, style: "max-width:100%; cursor:crosshair; touch-action:none",
  });
  const tally = add(el, "p", { role: "status", style: "font-size:18px; margin:6px 0; min-height:2.6em" });
  add(el, "p", {
    textContent: say("Click or drag on the picture. Or use the arrow keys to move the star, and Enter to use the tool there."),
    style: "font-size:14px; margin:0",
  });

  let events = [];
  let k = start.k; // as it was chosen, though the slider is lower while there are fewer points
  slider.addEventListener("input", () => (k = slider.valueAsNumber));
  function collect() {
    const request = { ...Object.fromEntries(menus.map((read) => read())), k, events };
    events = [];
    return request;
  }
  const changed = connect(model, picture, tally, collect, (reply) => {
    slider.max = reply.most_k;
    slider.value = k;
  });
  function record(type, at) {
    if (type === "drag" && events.at(-1)?.type === "drag") events.pop();
    events.push({ type, at, tool: toolName(), label: label.selectedIndex });
    changed();
  }

  settings.addEventListener("input", changed);
  tool.addEventListener("input", showClass);
  reset.addEventListener("click", () => record("reset"));
  picture.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    picture.setPointerCapture(event.pointerId);
    record("press", position(event, picture));
  });
  picture.addEventListener("pointermove", (event) => {
    if (picture.hasPointerCapture(event.pointerId)) record("drag", position(event, picture));
  });
  picture.addEventListener("lostpointercapture", () => toolName() === "move a point" && record("release"));
  picture.addEventListener("click", () => picture.focus({ preventScroll: true }));
  picture.addEventListener("keydown", (event) => {
    const step = STEPS[event.key]?.map((each) => each * (event.shiftKey ? 5 : 1));
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    record(step ? "step" : "enter", step);
  });
}

export default { render };
