// Builds a skin out of rounded solids, each carried by a joint.
import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { jointMatrix } from "./pose";
import type { Rig, Skin } from "./types";

const AROUND = 14;
const CAP_RINGS = 4;

// An ellipse about a point on a solid's axis.
export interface Section {
  at: Vector3;
  width: number; // its radius from side to side
  depth?: number; // its other radius, if that differs
  follows?: { joint: number; weight: number }; // a second joint, to bend smoothly between the two
  joint?: number; // in place of the solid's
}

export interface Finish {
  shade?: number;
  side?: Vector3; // the direction of `width`
  cap?: number; // how far the ends bulge, as a share of their lesser radius
}

function cap(end: Section, outwards: Vector3, bulge: number): Section[] {
  const depth = end.depth ?? end.width;
  return Array.from({ length: CAP_RINGS }, (_, ring) => {
    const angle = ((ring + 1) / CAP_RINGS) * (Math.PI / 2);
    const reach = Math.min(end.width, depth) * bulge * Math.sin(angle);
    // The last ring keeps a little size, so that its faces have normals.
    const size = Math.max(Math.cos(angle), 0.01);
    const at = end.at.clone().addScaledVector(outwards, reach);
    return { ...end, at, width: end.width * size, depth: depth * size };
  });
}

export class Sculpture {
  private readonly positions: number[] = [];
  private readonly shades: number[] = [];
  private readonly bones: number[] = [];
  private readonly weights: number[] = [];
  private readonly indices: number[] = [];

  // Sections are placed in the rest pose.
  add(joint: number, sections: Section[], finish: Finish = {}): void {
    const first = sections[0];
    const last = sections[sections.length - 1];
    const axis = last.at.clone().sub(first.at);
    if (axis.lengthSq() < 1e-12) {
      axis.set(0, 1, 0);
    }
    axis.normalize();

    const across =
      finish.side ?? (Math.abs(axis.x) < 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0));
    const side = across.clone().projectOnPlane(axis).normalize();
    const front = new Vector3().crossVectors(axis, side);
    const bulge = finish.cap ?? 1;
    const start = cap(first, axis.clone().negate(), bulge).reverse();

    [...start, ...sections, ...cap(last, axis, bulge)].forEach((section, ring) => {
      this.addRing(section, side, front, ring > 0);
      const { joint: second, weight } = section.follows ?? { joint, weight: 0 };
      for (let step = 0; step < AROUND; ++step) {
        this.shades.push(finish.shade ?? 1);
        this.bones.push(section.joint ?? joint, second, 0, 0);
        this.weights.push(1 - weight, weight, 0, 0);
      }
    });
  }

  toSkin(rig: Rig): Skin {
    const geometry = new BufferGeometry().setIndex(this.indices);
    geometry.setAttribute("position", new BufferAttribute(new Float32Array(this.positions), 3));
    geometry.computeVertexNormals();

    const joints = rig.parents.map((_, joint) => joint);
    return {
      positions: this.positions,
      normals: geometry.getAttribute("normal").array,
      shades: this.shades,
      bones: this.bones,
      weights: this.weights,
      indices: this.indices,
      joints,
      inverseBinds: joints.flatMap((joint) => jointMatrix(rig.rest, joint).invert().elements),
    };
  }

  private addRing(section: Section, side: Vector3, front: Vector3, joined: boolean): void {
    const base = this.positions.length / 3;
    for (let step = 0; step < AROUND; ++step) {
      const angle = (step / AROUND) * 2 * Math.PI;
      const point = section.at
        .clone()
        .addScaledVector(side, Math.cos(angle) * section.width)
        .addScaledVector(front, Math.sin(angle) * (section.depth ?? section.width));
      this.positions.push(point.x, point.y, point.z);

      if (joined) {
        const [here, next] = [base + step, base + ((step + 1) % AROUND)];
        this.indices.push(here - AROUND, next - AROUND, next, here - AROUND, next, here);
      }
    }
  }
}
