// The objects that draw one Figure.
import {
  Bone,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  Skeleton,
  SkinnedMesh,
} from "three";
import { bodyMaterial, ghostMaterials } from "./materials";
import { jointMatrix } from "./pose";
import { markerGeometry, type Shapes, shapesOf } from "./shapes";
import type { Figure } from "./types";

function skeletonOf({ skin }: Shapes): Skeleton {
  const bones = Array.from(skin.joints, () => new Bone());
  const inverses = bones.map((_, bone) => new Matrix4().fromArray(skin.inverseBinds, bone * 16));
  return new Skeleton(bones, inverses);
}

export class Puppet {
  readonly group = new Group();
  private readonly shapes?: Shapes;
  private readonly skeleton?: Skeleton;
  private readonly capsule?: LineSegments;
  private readonly materials: Material[];

  constructor(private readonly first: Figure) {
    this.shapes = first.rig ? shapesOf(first.rig) : undefined;
    this.skeleton = this.shapes && skeletonOf(this.shapes);
    this.materials = first.ghost ? ghostMaterials(first.colour) : [bodyMaterial(first.colour)];

    this.materials.forEach((material, pass) => {
      const mesh = this.meshOf(material);
      mesh.frustumCulled = false;
      mesh.castShadow = !first.ghost;
      mesh.renderOrder = first.ghost ? 1 + pass : 0;
      this.group.add(mesh);
    });

    if (this.shapes) {
      const color = first.ghost ? first.colour : "#ffffff";
      const lines = new LineBasicMaterial({ color, transparent: true, opacity: 0.6 });
      this.capsule = new LineSegments(this.shapes.capsule, lines);
      this.materials.push(lines);
      this.group.add(this.capsule);
    }
  }

  canDraw({ rig, colour, ghost }: Figure): boolean {
    return rig === this.first.rig && colour === this.first.colour && ghost === this.first.ghost;
  }

  update(figure: Figure): void {
    this.group.position.set(...figure.position);
    this.group.rotation.y = figure.yaw;
    if (this.shapes && this.skeleton && this.capsule) {
      const { joints } = this.shapes.skin;
      this.skeleton.bones.forEach((bone, index) => {
        jointMatrix(figure.pose, joints[index], bone.matrixWorld);
      });
      this.capsule.visible = Boolean(figure.capsule);
    }
  }

  dispose(): void {
    this.group.removeFromParent();
    this.skeleton?.dispose();
    for (const material of this.materials) {
      material.dispose();
    }
  }

  private meshOf(material: Material): Mesh {
    if (!this.shapes || !this.skeleton) {
      return new Mesh(markerGeometry(), material);
    }
    const mesh = new SkinnedMesh(this.shapes.body, material);
    // The bones are in the model's space, and no part of the scene.
    mesh.bindMode = "detached";
    mesh.bind(this.skeleton, new Matrix4());
    return mesh;
  }
}
