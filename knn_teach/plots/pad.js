// The pad's square and switch. This follows live.js.

function render({ model, el }) {
  el.classList.add("knn-pad");
  const say = speaker(model);
  const start = model.get("request");
  const bar = controlBar(el);
  const clear = add(bar, "button", { textContent: say("Clear"), style: "font:inherit" });
  const label = add(bar, "label");
  const prepare = add(label, "input", { type: "checkbox", checked: start.prepare });
  label.append(" ", say("straighten, center and scale"));
  const row = add(el, "div", { style: "display:flex; flex-wrap:wrap; align-items:center; gap:12px" });
  const square = add(row, "canvas", {
    width: 480, height: 480, ariaLabel: say("A square to draw a digit in"),
    style: "width:240px; height:240px; background:white; outline:2px solid #888; margin:2px; cursor:crosshair; touch-action:none",
  });
  const picture = add(row, "img", {
    alt: say("Your digit as 8 by 8 pixels, beside the nearest training digits."),
    style: "flex:1 1 300px; min-width:0; max-width:720px",
  });
  const tally = add(el, "p", { role: "status", style: "font-size:18px; margin:6px 0" });

  let strokes = structuredClone(start.strokes);
  let isExample = start.serial === 0; // the first stroke replaces the example
  const collect = () => ({ strokes: structuredClone(strokes), prepare: prepare.checked });
  const changed = connect(model, picture, tally, collect);
  function paint() {
    const pen = square.getContext("2d");
    pen.reset();
    pen.scale(square.width, square.height);
    Object.assign(pen, { lineWidth: 0.07, lineCap: "round", lineJoin: "round" });
    for (const stroke of strokes) {
      const [across, down] = stroke[0];
      pen.moveTo(across - 0.001, down); // a line of no length is not drawn, and a click is one
      for (const place of stroke) pen.lineTo(...place);
    }
    pen.stroke();
  }
  function extend(event) {
    strokes.at(-1).push(position(event, square).map((share) => Math.min(1, Math.max(0, share))));
    paint();
    changed();
  }

  square.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    square.setPointerCapture(event.pointerId);
    strokes = [...(isExample ? [] : strokes), []];
    isExample = false;
    extend(event);
  });
  square.addEventListener("pointermove", (event) => {
    if (event.isPrimary && square.hasPointerCapture(event.pointerId)) extend(event);
  });
  prepare.addEventListener("input", changed);
  clear.addEventListener("click", () => {
    strokes = [];
    paint();
    changed();
  });
  paint();
}

export default { render };
