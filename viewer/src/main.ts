import "./ui/theme.css";
import { startPlay } from "./play/play";
import { startReport } from "./report/report";

if (document.body.dataset.mode === "play") {
  startPlay(document.body);
} else {
  void startReport(document.getElementById("data")?.textContent ?? "");
}
