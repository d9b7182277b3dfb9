// The level as a grey box: flat faces, a grid in metres, slopes tinted, and a hole wherever it would
// hide the character from the camera.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  Vector3,
} from "three";
import { type Polygon, setVastApart, trianglesNear } from "./clip";
import type { LevelShape, Placement } from "./types";

const FIXED_TINT = "#ffffff";
const PLATFORM_TINT = "#fff0b8";

const DECLARATIONS = /* glsl */ `
  uniform vec3 focus;
  uniform float floorHeight;
  // In the space of the level or the platform, so that the grid rides with it, and in the world.
  varying vec3 own, place;

  float grid(vec2 at, float cell) {
    vec2 perPixel = fwidth(at) / cell;
    vec2 pixels = abs(fract(at / cell - 0.5) - 0.5) / max(perPixel, 1e-6);
    float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
    return line * (1.0 - smoothstep(0.04, 0.3, max(perPixel.x, perPixel.y)));
  }

  // \`facing\` is the face's normal on the camera's side. The ground has the knees before it.
  bool hidesFocus(vec3 facing) {
    vec3 sight = focus - cameraPosition;
    float along = dot(place - cameraPosition, sight) / dot(sight, sight);
    float aside = distance(place, cameraPosition + sight * along);
    vec3 knees = vec3(focus.x, floorHeight + 0.5, focus.z);
    float hole = facing.y > 0.5 ? 0.7 : 1.4;
    return along < 1.0 && aside < hole * along && dot(knees - place, facing) < 0.0;
  }
`;

const SURFACE = /* glsl */ `
  vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
  vec3 face = abs(normalize(cross(dFdx(own), dFdy(own))));
  // The offset keeps a face that lies along a grid line from being all line.
  vec2 at = (face.y > 0.5 ? own.xz : face.x > face.z ? own.zy : own.xy) + 0.013;
  float slope = smoothstep(0.02, 0.45, length(face.xz));
  // Slopes are banded by height, as on a map.
  float band = smoothstep(-0.1, 0.1, abs(fract(own.y * 2.0) - 0.5) - 0.25);
  vec3 tint = mix(vec3(0.50, 0.53, 0.57), vec3(0.41, 0.48, 0.47) * (1.0 + 0.13 * band), slope);
  tint = mix(vec3(0.36, 0.42, 0.53), tint, smoothstep(0.3, 0.6, face.y));
  diffuseColor.rgb *= tint * (1.0 - 0.3 * grid(at, 1.0) - 0.09 * grid(at, 0.25));

  // One pixel in four stays, so that the wall can still be made out.
  bool stays = mod(gl_FragCoord.x, 2.0) + mod(gl_FragCoord.y, 2.0) < 1.5;
  if (hidesFocus(facing) && !stays) discard;
`;

// Vast triangles are cut anew when the focus has moved this many metres, with that much to spare.
const RECUT_METRES = 30;

function fill(mesh: Mesh, corners: ArrayLike<number>): void {
  mesh.geometry.dispose();
  mesh.geometry = new BufferGeometry();
  mesh.geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  mesh.geometry.computeVertexNormals();
}

export class Level {
  readonly group = new Group();
  private readonly uniforms = { focus: { value: new Vector3() }, floorHeight: { value: 0 } };
  private readonly usual = this.meshOf(this.materialOf(FIXED_TINT));
  private readonly near = this.usual.clone(); // what is in sight of the vast triangles
  private readonly platformMaterial = this.materialOf(PLATFORM_TINT);
  private platforms: Mesh[] = [];
  private vast: Polygon[] = [];
  private lastCut?: { focus: Vector3; sight: number };

  setShape({ fixed, platforms }: LevelShape): void {
    const { usual, vast } = setVastApart(fixed);
    fill(this.usual, usual);
    this.vast = vast;
    this.lastCut = undefined;

    for (const platform of this.platforms) {
      platform.geometry.dispose();
    }
    this.platforms = platforms.map((corners) => {
      const mesh = this.meshOf(this.platformMaterial);
      fill(mesh, corners);
      return mesh;
    });
    this.group.clear().add(this.usual, this.near, ...this.platforms);
  }

  place(placements: Placement[]): void {
    this.platforms.forEach((mesh, index) => {
      mesh.visible = index < placements.length;
      if (mesh.visible) {
        mesh.position.set(...placements[index].position);
        mesh.rotation.y = placements[index].yaw;
      }
    });
  }

  // `sight` is how far the camera sees.
  lookAt(focus: Vector3, floorHeight: number, sight: number): void {
    this.uniforms.focus.value.copy(focus);
    this.uniforms.floorHeight.value = floorHeight;

    if (this.lastCut?.sight !== sight || this.lastCut.focus.distanceTo(focus) > RECUT_METRES) {
      this.lastCut = { focus, sight };
      fill(this.near, trianglesNear(this.vast, focus, sight + RECUT_METRES));
    }
  }

  private materialOf(tint: string): MeshLambertMaterial {
    const material = new MeshLambertMaterial({ side: DoubleSide, flatShading: true });
    material.color.set(tint);
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec3 own, place;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$&\nown = position;\nplace = (modelMatrix * vec4(position, 1.0)).xyz;",
      );
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${DECLARATIONS}\n$&`)
        .replace("#include <color_fragment>", SURFACE);
    };
    return material;
  }

  private meshOf(material: MeshLambertMaterial): Mesh {
    const mesh = new Mesh(new BufferGeometry(), material);
    mesh.castShadow = true;
    mesh.receiveShadow = true;
    return mesh;
  }
}
