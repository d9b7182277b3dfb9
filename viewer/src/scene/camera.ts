import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Point } from "./types";

const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
const PAN_PER_PIXEL = 0.0015; // of the distance
export const RESTING_PITCH = 0.3;
const MIN_PITCH = -0.1;
const MAX_PITCH = 1.55;
const MIN_DISTANCE = 0.6;
const MAX_DISTANCE = 150;

// Where the camera is, relative to its target. Stages that share one move together.
export class Orbit {
  yaw = 0; // the heading that it looks along
  pitch = RESTING_PITCH; // downwards
  distance = 5;
  height = 0.8; // of the point looked at, above the target
  readonly pan = new Vector3();

  turn(right: number, down: number): void {
    this.yaw -= right * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch + down * RADIANS_PER_PIXEL, MIN_PITCH, MAX_PITCH);
  }

  zoom(pixels: number): void {
    const distance = this.distance * Math.exp(pixels * ZOOM_PER_PIXEL);
    this.distance = MathUtils.clamp(distance, MIN_DISTANCE, MAX_DISTANCE);
  }

  slide(right: number, down: number): void {
    const step = this.distance * PAN_PER_PIXEL;
    const left = new Vector3(Math.cos(this.yaw), 0, -Math.sin(this.yaw));
    const up = new Vector3().crossVectors(this.direction(), left);
    this.pan.addScaledVector(left, right * step).addScaledVector(up, down * step);
  }

  // Returns the point looked at.
  place(camera: PerspectiveCamera, target: Point): Vector3 {
    const focus = new Vector3(target[0], target[1] + this.height, target[2]).add(this.pan);
    camera.position.copy(focus).addScaledVector(this.direction(), -this.distance);
    camera.lookAt(focus);
    camera.updateMatrixWorld();
    return focus;
  }

  private direction(): Vector3 {
    const level = Math.cos(this.pitch);
    return new Vector3(
      Math.sin(this.yaw) * level,
      -Math.sin(this.pitch),
      Math.cos(this.yaw) * level,
    );
  }
}

// Dragging turns, dragging with Shift or another button pans, and the wheel zooms.
export function steerWithPointer(surface: HTMLElement, orbit: Orbit, onChange: () => void): void {
  let last = { x: 0, y: 0 };

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    last = { x: event.clientX, y: event.clientY };
  });
  surface.addEventListener("pointermove", (event) => {
    if (!surface.hasPointerCapture(event.pointerId)) {
      return;
    }
    const [right, down] = [event.clientX - last.x, event.clientY - last.y];
    last = { x: event.clientX, y: event.clientY };
    if (event.shiftKey || event.buttons !== 1) {
      orbit.slide(right, down);
    } else {
      orbit.turn(right, down);
    }
    onChange();
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      orbit.zoom(event.deltaY);
      onChange();
    },
    { passive: false },
  );
}
