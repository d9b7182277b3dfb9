import "./ui/theme.css";
import { Stage } from "./scene/stage";
import { element } from "./ui/dom";

const host = element("div", "fill");
document.body.append(host);
new Stage(host).draw({ figures: [], target: [0, 0, 0] });
