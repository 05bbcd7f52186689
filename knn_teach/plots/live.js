// What the playground and the pad share. JavaScript shows and collects; Python decides.

const STALE_AFTER = 400; // milliseconds before an unanswered picture fades
const SILENT_AFTER = 3000;

const speaker = (model) => (text) => model.get("words")[text] ?? text;

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function controlBar(el) {
  // Plain keys belong to the controls, so JupyterLab must not move between cells. Ctrl+S is its own.
  el.onkeydown = (event) => {
    if (!(event.ctrlKey || event.metaKey || event.key === "Escape")) event.stopPropagation();
  };
  return add(el, "div", {
    style: "display:flex; flex-wrap:wrap; align-items:center; gap:6px 20px; font-size:16px; margin:4px 0",
  });
}

// Where a pointer is, as shares of an element from its top left.
function position(event, element) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

// Returns a function to call on every change. One request is out at a time, and whatever changes
// meanwhile goes out afterward as a single request, made by collect.
function connect(model, picture, tally, collect, onReply = () => {}) {
  const say = speaker(model);
  let changed = false;
  let timers = [];
  const fade = () => (picture.style.opacity = tally.style.opacity = 0.35);
  function saySilent() {
    fade();
    tally.style.opacity = 1;
    tally.textContent = say(
      "Python is not answering. If a cell is running, wait for it. If the kernel or JupyterLab has stopped, start it, and run the lesson's cells again, down to this one.",
    );
  }
  function send() {
    const { serial } = model.get("request");
    if (!changed || serial !== model.get("reply").serial) return;
    changed = false;
    timers = [setTimeout(fade, STALE_AFTER), setTimeout(saySilent, SILENT_AFTER)];
    model.set("request", { ...collect(), serial: serial + 1 });
    model.save_changes();
  }
  function show() {
    const reply = model.get("reply");
    timers.forEach(clearTimeout);
    picture.style.opacity = tally.style.opacity = 1;
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(new Blob([reply.png], { type: "image/png" }));
    tally.textContent = reply.tally;
    onReply(reply);
    send();
  }
  model.on("change:reply", show);
  model.on("comm_live_update", saySilent);
  show();
  return () => {
    changed = true;
    send();
  };
}
