import type { Session } from "./session";

const ZOOM_PER_PIXEL = 0.002;

// For an element whose width is the session's range. Dragging scrubs, the wheel zooms, and
// scrolling sideways or with Shift pans.
export function scrubWithPointer(surface: HTMLElement, session: Session): void {
  const timeOf = (event: MouseEvent) => {
    const { left, width } = surface.getBoundingClientRect();
    const [from, to] = session.range;
    return from + (to - from) * Math.min(Math.max((event.clientX - left) / width, 0), 1);
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    session.stop(timeOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    if (surface.hasPointerCapture(event.pointerId)) {
      session.stop(timeOf(event));
    }
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const [from, to] = session.range;
      if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        const share = (event.deltaX || event.deltaY) / surface.clientWidth;
        session.setRange(from + (to - from) * share, to - from);
      } else {
        session.zoom(Math.exp(event.deltaY * ZOOM_PER_PIXEL), timeOf(event));
      }
    },
    { passive: false },
  );
}
