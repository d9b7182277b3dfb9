// The keys, and the dialog that lists them.
import { button, element } from "../ui/dom";
import type { Session } from "./session";

const HELP = [
  ["Space", "play or pause"],
  ["← →", "one tick; with Shift, ten"],
  ["Home End", "to the start or the end"],
  ["N P", "next or previous incident"],
  ["H X", "next hit or next correction; with Shift, the previous"],
  ["[ ]", "slower or faster"],
  ["+ − 0", "zoom the timeline in, out, or to all of it"],
  ["G C T F", "ghost, capsule, trail, footprints"],
  ["B A R", "hitboxes, attacks, rewinds"],
  ["O", "follow or orbit"],
  ["1 2 3", "charts, stages, diagnosis"],
  ["In the 3D view", "drag to turn, Shift-drag to pan, scroll to zoom, double-click to recentre"],
  ["On the timeline", "drag to scrub, scroll to zoom, Shift-scroll to pan"],
];

export function helpDialog(): HTMLDialogElement {
  const entries = HELP.flatMap(([keys, does]) => [
    element("dt", "", keys),
    element("dd", "", does),
  ]);
  const close = button("Close", "Close", () => dialog.close());
  const dialog: HTMLDialogElement = element("dialog", "help", element("dl", "", ...entries), close);
  return dialog;
}

export function listenForKeys(
  session: Session,
  showTab: (tab: number) => void,
  help: HTMLDialogElement,
): void {
  const actions: Record<string, (shift: boolean) => void> = {
    " ": () => session.togglePlay(),
    arrowleft: (shift) => session.stop(session.time, shift ? -10 : -1),
    arrowright: (shift) => session.stop(session.time, shift ? 10 : 1),
    home: () => session.stop(session.from),
    end: () => session.stop(session.to),
    n: () => session.jump(1),
    p: () => session.jump(-1),
    h: (shift) => session.jumpToHit(shift ? -1 : 1),
    x: (shift) => session.jumpToCorrection(shift ? -1 : 1),
    "[": () => session.changeSpeed(-1),
    "]": () => session.changeSpeed(1),
    "+": () => session.zoom(0.5),
    "=": () => session.zoom(0.5),
    "-": () => session.zoom(2),
    "0": () => session.setRange(session.from, session.to - session.from),
    g: () => session.toggleLayer("ghost"),
    c: () => session.toggleLayer("capsule"),
    t: () => session.toggleLayer("trail"),
    f: () => session.toggleLayer("footprints"),
    b: () => session.toggleLayer("hitboxes"),
    a: () => session.toggleLayer("attacks"),
    r: () => session.toggleLayer("rewinds"),
    o: () => session.change({ following: !session.following }),
    "1": () => showTab(0),
    "2": () => showTab(1),
    "3": () => showTab(2),
    "?": () => help.showModal(),
  };

  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey && !help.open) {
      event.preventDefault();
      action(event.shiftKey);
    }
  });
  // A button that was last clicked would take the release of Space as another click.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !help.open) {
      event.preventDefault();
    }
  });
}
