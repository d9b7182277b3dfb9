import "./ui/theme.css";
import { startReport } from "./report/report";

void startReport(document.getElementById("data")?.textContent ?? "");
