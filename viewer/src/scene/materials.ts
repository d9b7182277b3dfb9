import { type Material, MeshBasicMaterial, MeshLambertMaterial, MeshPhongMaterial } from "three";

// A ghost is drawn this many metres farther off than it is. Where it agrees with the body, the
// body hides it, so all that shows of it is disagreement.
const GHOST_SETBACK = 0.02;

const SET_BACK = /* glsl */ `$&
  gl_Position = projectionMatrix *
    vec4(mvPosition.xyz + normalize(mvPosition.xyz) * ${GHOST_SETBACK}, 1.0);
`;

const RIM = /* glsl */ `
  float rim = 1.0 - abs(dot(normal, normalize(vViewPosition)));
  gl_FragColor = vec4(diffuse * (1.0 - 0.55 * rim), mix(0.4, 0.95, rim * rim));
`;

export function bodyMaterial(colour: string): Material {
  return new MeshPhongMaterial({ color: colour, vertexColors: true, specular: 0x222222 });
}

// The first fills only the depth buffer, so that the second shows one surface and not the insides.
export function ghostMaterials(colour: string): Material[] {
  const depth = new MeshBasicMaterial({ colorWrite: false, transparent: true });
  const surface = new MeshLambertMaterial({ color: colour, transparent: true, depthWrite: false });
  Object.assign(depth, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });

  for (const material of [depth, surface]) {
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace("#include <project_vertex>", SET_BACK);
      if (material === surface) {
        shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", RIM);
      }
    };
  }
  return [depth, surface];
}
