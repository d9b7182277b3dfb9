// The geometry of a kind of character. It is made once, and shared.
import {
  BufferAttribute,
  BufferGeometry,
  ConeGeometry,
  Float32BufferAttribute,
  Uint16BufferAttribute,
  Vector3,
} from "three";
import { solidLimbs } from "./solid-limbs";
import type { Rig, Skin } from "./types";

const CIRCLE_STEPS = 32;

export interface Shapes {
  skin: Skin;
  body: BufferGeometry;
  capsule: BufferGeometry;
}

function bodyGeometry(skin: Skin): BufferGeometry {
  const floats = (values: ArrayLike<number>, size: number) =>
    new Float32BufferAttribute(Float32Array.from(values), size);
  const shades = Array.from(
    { length: skin.positions.length },
    (_, index) => skin.shades?.[Math.floor(index / 3)] ?? 1,
  );

  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(Uint32Array.from(skin.indices), 1))
    .setAttribute("position", floats(skin.positions, 3))
    .setAttribute("color", floats(shades, 3))
    .setAttribute("skinIndex", new Uint16BufferAttribute(Uint16Array.from(skin.bones), 4))
    .setAttribute("skinWeight", floats(skin.weights, 4));
  if (skin.normals?.length) {
    geometry.setAttribute("normal", floats(skin.normals, 3));
  } else {
    geometry.computeVertexNormals();
  }
  return geometry;
}

// Line segments: two rings, and two outlines at right angles.
function capsuleGeometry({ radius, height }: Rig): BufferGeometry {
  const loops: Vector3[][] = [[], [], [], []];
  for (let step = 0; step < CIRCLE_STEPS; ++step) {
    const angle = ((step + 0.5) / CIRCLE_STEPS) * 2 * Math.PI;
    const [cosine, sine] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    const y = sine + (sine > 0 ? height - radius : radius);
    loops[0].push(new Vector3(cosine, radius, sine));
    loops[1].push(new Vector3(cosine, height - radius, sine));
    loops[2].push(new Vector3(cosine, y, 0));
    loops[3].push(new Vector3(0, y, cosine));
  }

  const ends = loops.flatMap((loop) =>
    loop.flatMap((point, step) => [point, loop[(step + 1) % CIRCLE_STEPS]]),
  );
  return new BufferGeometry().setFromPoints(ends);
}

const made = new WeakMap<Rig, Shapes>();

export function shapesOf(rig: Rig): Shapes {
  let shapes = made.get(rig);
  if (!shapes) {
    const skin = rig.skin ?? solidLimbs(rig);
    shapes = { skin, body: bodyGeometry(skin), capsule: capsuleGeometry(rig) };
    made.set(rig, shapes);
  }
  return shapes;
}

// A pin that stands on a root with no body.
export function markerGeometry(): BufferGeometry {
  const height = 0.9;
  const pin = new ConeGeometry(0.14, height, 20).rotateX(Math.PI).translate(0, height / 2, 0);
  const white = new Float32Array(pin.getAttribute("position").count * 3).fill(1);
  return pin.setAttribute("color", new BufferAttribute(white, 3));
}
