// A GPU gets the depth of a triangle that is kilometres wide wrong by more than a foot's height.
// Such triangles are set apart, and cut down to what is in sight.
import { Vector3 } from "three";

const VAST_METRES = 500;

export type Polygon = Vector3[];

// Takes nine numbers a triangle.
export function setVastApart(corners: ArrayLike<number>): { usual: number[]; vast: Polygon[] } {
  const usual: number[] = [];
  const vast: Polygon[] = [];
  for (let at = 0; at + 9 <= corners.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((offset) => new Vector3().fromArray(corners, at + offset));
    if (Math.max(a.distanceTo(b), b.distanceTo(c), c.distanceTo(a)) > VAST_METRES) {
      vast.push([a, b, c]);
    } else {
      usual.push(...a, ...b, ...c);
    }
  }
  return { usual, vast };
}

// The part where `inside` is positive.
function cut(polygon: Polygon, inside: (point: Vector3) => number): Polygon {
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const [here, there] = [inside(point), inside(next)];
    const kept = here > 0 ? [point] : [];
    return here > 0 === there > 0
      ? kept
      : [...kept, point.clone().lerp(next, here / (here - there))];
  });
}

// What lies within `reach` of `centre` on every axis, as nine numbers a triangle.
export function trianglesNear(polygons: Polygon[], centre: Vector3, reach: number): number[] {
  return polygons.flatMap((whole) => {
    let part = whole;
    for (const axis of ["x", "y", "z"] as const) {
      part = cut(part, (point) => reach + point[axis] - centre[axis]);
      part = cut(part, (point) => reach - point[axis] + centre[axis]);
    }
    return part.slice(2).flatMap((last, index) => [...part[0], ...part[index + 1], ...last]);
  });
}
