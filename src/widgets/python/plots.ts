// Loaded when a reader's code first draws, so that no chapter pays for it.
import { h, render } from "preact";
import type { ChartData } from "../chart/Chart.tsx";
import Plots from "../chart/Plots.tsx";

export function drawPlots(data: ChartData[], place: HTMLElement): void {
  const drawn = document.createElement("div");
  render(h(Plots, { data }), drawn);
  place.replaceChildren(...drawn.childNodes);
}
