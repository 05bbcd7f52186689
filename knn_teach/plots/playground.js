// The playground's controls. Python does all the kNN and all the drawing.

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function render({ model, el }) {
  el.classList.add("knn-playground");
  const start = model.get("request");
  const bar = add(el, "div", { style: "display:flex; flex-wrap:wrap; gap:6px 20px; font-size:16px" });
  const label = (text) => add(bar, "label", { textContent: `${text} ` });

  const slider = add(label("k"), "input", {
    type: "range", min: 1, max: model.get("most_k"), value: start.k, ariaLabel: "k",
    style: "width:200px; vertical-align:middle",
  });
  const menus = Object.entries(model.get("choices")).map(([name, values]) => {
    const menu = add(label(name), "select", { ariaLabel: name, style: "font:inherit" });
    for (const value of values) add(menu, "option", { textContent: value ?? "none" });
    menu.selectedIndex = values.indexOf(start[name]);
    return () => [name, values[menu.selectedIndex]];
  });
  const tally = add(el, "p", { role: "status", style: "font-size:18px; margin:10px 0" });
  const picture = add(el, "img", {
    alt: "Decision regions, with the query joined to its neighbors. Click to move the query.",
    draggable: false, style: "max-width:100%; cursor:crosshair",
  });

  // One request at a time. Whatever changes meanwhile goes out as a single request afterward.
  let changed = false;
  let click = null;
  function send() {
    const { serial } = model.get("request");
    if (!changed || serial !== model.get("reply").serial) return;
    const settings = Object.fromEntries(menus.map((read) => read()));
    model.set("request", { ...settings, k: slider.valueAsNumber, click, serial: serial + 1 });
    model.save_changes();
    [changed, click] = [false, null];
  }
  function show() {
    const reply = model.get("reply");
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(new Blob([reply.png], { type: "image/png" }));
    tally.textContent = reply.tally;
    send();
  }

  bar.addEventListener("input", () => {
    changed = true;
    send();
  });
  // The arrow keys are the slider's, and JupyterLab must not use them to move between cells.
  bar.dataset.lmSuppressShortcuts = true;
  bar.addEventListener("keydown", (event) => event.stopPropagation());
  picture.addEventListener("click", (event) => {
    click = [event.offsetX / picture.clientWidth, 1 - event.offsetY / picture.clientHeight];
    changed = true;
    send();
  });
  model.on("change:reply", show);
  show();
}

export default { render };
