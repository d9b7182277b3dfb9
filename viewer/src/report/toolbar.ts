// Who is watched, from where, and what is drawn with them.
import { button, element, labelled, select, setPressed } from "../ui/dom";
import { characterNames } from "./outlook";
import type { Layer, Part, Session } from "./session";

const LAYERS: [Layer, string, string][] = [
  ["ghost", "Ghost", "The server's pose at the same tick (G)"],
  ["capsule", "Capsule", "The capsule (C)"],
  ["trail", "Trail", "The root's path (T)"],
  ["footprints", "Footprints", "Plants, coloured by slide (F)"],
];
const COMBAT_LAYERS: typeof LAYERS = [
  ["hitboxes", "Hitboxes", "Where each character can be hit (B)"],
  ["attacks", "Attacks", "Active volumes and rays, and where they hit (A)"],
  [
    "rewinds",
    "Rewinds",
    "The pose that an attack was tested against, and the server's by then (R)",
  ],
];

// Peers' names are values too, so theirs have a prefix.
const OWNER = "owner";
const PEER = "peer:";

export class Toolbar implements Part {
  readonly root: HTMLElement;
  private readonly character: HTMLSelectElement;
  private readonly peer: HTMLSelectElement;
  private readonly cameras: HTMLButtonElement[];
  private readonly layers = new Map<Layer, HTMLButtonElement>();

  constructor(
    private readonly session: Session,
    showHelp: () => void,
  ) {
    const { runs } = session.manifest;
    const characters = [...new Set(runs.flatMap(characterNames))];
    const peers = [...new Set(runs.flatMap((run) => run.peers.map(({ name }) => name)))];

    this.character = select(
      "Character",
      characters.map((value) => ({ value, text: value || "the only one" })),
      (character) => session.select({ character }),
    );
    this.peer = select(
      "Viewpoint",
      [{ value: OWNER, text: "its owner" }, ...peers.map((text) => ({ value: PEER + text, text }))],
      (value) => session.select({ peer: value === OWNER ? null : value.slice(PEER.length) }),
    );
    this.cameras = [
      button("Follow", "The camera goes with the character (O)", () =>
        session.change({ following: true }),
      ),
      button("Orbit", "The camera stays where it is (O)", () =>
        session.change({ following: false }),
      ),
    ];
    const toggles = (layers: typeof LAYERS) =>
      layers.map(([layer, text, name]) => {
        const toggle = button(text, name, () => session.toggleLayer(layer));
        this.layers.set(layer, toggle);
        return toggle;
      });
    const canFight = session.manifest.rigs.some(({ hitboxes }) => hitboxes.length > 0);

    this.root = element(
      "header",
      "toolbar",
      element("h1", "", "Surefoot"),
      labelled("Character", this.character),
      labelled("seen by", this.peer),
      element("div", "group", ...this.cameras),
      element("div", "group", ...toggles(LAYERS)),
      canFight && element("div", "group", ...toggles(COMBAT_LAYERS)),
      button("Keys", "Keyboard and mouse (?)", showHelp),
    );
  }

  rebuild(): void {
    const { character, peer } = this.session.selection;
    this.character.value = character;
    this.peer.value = peer === null ? OWNER : PEER + peer;
  }

  draw(): void {
    setPressed(this.cameras[0], this.session.following);
    setPressed(this.cameras[1], !this.session.following);
    for (const [layer, toggle] of this.layers) {
      setPressed(toggle, this.session.layers[layer]);
    }
  }
}
