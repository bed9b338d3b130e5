// Shows the frames that Python draws, and reports gestures and the screen's pixel ratio.
function render({ model, el }) {
  const [width, height] = model.get("size");
  const picture = Object.assign(new Image(), { draggable: false, alt: model.get("title") });
  const status = document.createElement("div");
  el.classList.add("svm-canvas");
  el.style.width = `${width}px`;
  picture.style.aspectRatio = `${width} / ${height}`;
  status.role = "status";
  el.append(picture, status);

  const send = (name, value) => (model.set(name, value), model.save_changes());
  let timer;
  function show() {
    const { jpeg, text, problem, wait, number } = model.get("frame");
    const previous = picture.src;
    picture.src = URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
    URL.revokeObjectURL(previous);
    status.textContent = text;
    status.className = problem ? "problem" : "";
    // Unfinished work goes on only when the page asks, so a user's action always gets in first.
    clearTimeout(timer);
    if (wait !== null) timer = setTimeout(() => send("tick", number), wait);
  }
  model.on("change:frame", show);
  show();
  send("ratio", Math.min(devicePixelRatio, 2));

  // A busy kernel gets only the newest value of a trait, so recent gestures travel together.
  let gestures = [];
  function report(event, done) {
    const box = picture.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    if (event.type === "pointerdown") {
      picture.setPointerCapture(event.pointerId);
      const id = performance.timeOrigin + performance.now();
      gestures = [...gestures.slice(-15), { id, start: at, at, shift: event.shiftKey, done }];
    } else if (gestures.at(-1)?.done === false) {
      const last = gestures.at(-1);
      const cancelled = event.type === "pointercancel";
      gestures = [...gestures.slice(0, -1), { ...last, at: cancelled ? last.at : at, done }];
    } else return;
    send("gestures", gestures);
  }
  picture.onpointerdown = (event) => event.button === 0 && report(event, false);
  picture.onpointermove = (event) => report(event, false);
  picture.onpointerup = picture.onpointercancel = (event) => report(event, true);
  picture.onmousedown = (event) => event.stopPropagation(); // shift-click must not select cells
  return () => (clearTimeout(timer), URL.revokeObjectURL(picture.src));
}
export default { render };
