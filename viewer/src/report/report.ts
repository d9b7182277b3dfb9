// Puts the report's page together, and redraws it when the session changes.
import { Orbit } from "../scene/camera";
import { element } from "../ui/dom";
import { loadRigs } from "./outlook";
import { Pack } from "./pack";
import { Pane } from "./pane";
import "./report.css";
import "./sidebar.css";
import { type Part, Session } from "./session";
import { helpDialog, listenForKeys } from "./shortcuts";
import { Sidebar } from "./sidebar";
import { Timeline } from "./timeline";
import { Toolbar } from "./toolbar";
import { Transport } from "./transport";

// After a longer frame, as in a hidden tab, playback goes on from where it was.
const LONGEST_FRAME = 0.25;
// From ahead and to one side, where both legs show, with the footprints behind them.
const FIRST_BEARING = 2.2;
const HEIGHTS_AWAY = 2.8;
const MARKER_DISTANCE = 9;

function firstOrbit({ active, time }: Session): Orbit {
  const orbit = new Orbit();
  const motion = active.subject?.motion;
  const moment = motion?.nearest(time);
  orbit.yaw = (motion && moment ? motion.yaw(moment) : 0) + FIRST_BEARING;
  orbit.pitch = motion?.rig ? 0.36 : 0.7;
  orbit.distance = motion?.rig ? motion.rig.height * HEIGHTS_AWAY : MARKER_DISTANCE;
  orbit.height = motion?.rig ? motion.rig.height * 0.42 : 0;
  return orbit;
}

function keepDrawn(session: Session, parts: Part[]): void {
  let built: unknown[] = [];
  let requested = false;
  let lastFrame: number | undefined;

  const frame = (now: number) => {
    if (session.playing && lastFrame !== undefined) {
      session.advance(Math.min((now - lastFrame) / 1000, LONGEST_FRAME));
    }
    lastFrame = session.playing ? now : undefined;
    requested = false;

    const stale = built[0] !== session.outlooks || built[1] !== session.activePane;
    built = [session.outlooks, session.activePane];
    for (const part of parts) {
      if (stale) {
        part.rebuild?.();
      }
      part.draw?.();
    }
    if (session.playing) {
      session.onChange();
    }
  };

  session.onChange = () => {
    if (!requested) {
      requested = true;
      requestAnimationFrame(frame);
    }
  };
  session.onChange();
}

async function openSession(data: string): Promise<Session> {
  const pack = Pack.fromBase64(data);
  const manifest = await pack.manifest();
  const session = new Session(manifest, await loadRigs(manifest, pack), pack);
  await session.start();
  return session;
}

function showSession(session: Session): HTMLElement {
  const orbit = firstOrbit(session);
  const help = helpDialog();
  const toolbar = new Toolbar(session, () => help.showModal());
  const panes = session.outlooks.map((_, index) => new Pane(session, index, orbit));
  const sidebar = new Sidebar(session);
  const transport = new Transport(session);
  const timeline = new Timeline(session);

  listenForKeys(session, (tab) => sidebar.show(tab), help);
  keepDrawn(session, [toolbar, ...panes, sidebar, transport, timeline]);
  document.title = `${session.manifest.runs.map((run) => run.name).join(" | ")} · Surefoot`;

  const main = element("main", "panes", ...panes.map((pane) => pane.root));
  const footer = element("footer", "", transport.root, timeline.root);
  return element("div", "report", toolbar.root, main, sidebar.root, footer, help);
}

export async function startReport(data: string): Promise<void> {
  const notice = document.body.appendChild(element("p", "notice", "Unpacking the report…"));
  try {
    notice.replaceWith(showSession(await openSession(data)));
  } catch (error) {
    notice.textContent =
      "DecompressionStream" in window
        ? `This report cannot be read (${error}). If the file was changed, write it again.`
        : "This browser is too old to unpack the report. Use one from 2023 or later.";
  }
}
