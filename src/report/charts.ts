import { createRequire } from "node:module";
import type * as Resvg from "@resvg/resvg-js";
import type * as ECharts from "echarts";
import { packagePath } from "../../files/package-path.js";
import { oneLine } from "../../files/printable.js";
import { type Html, html } from "./html.js";
import { percent } from "./text.js";

// The libraries are large, so they load when the first chart is drawn.
const require = createRequire(import.meta.url);

// Colours that stay apart for colour-blind readers, after Okabe and Ito, and three darker ones.
const PALETTE = "#0072b2 #e69f00 #009e73 #d55e00 #cc79a7 #56b4e9 #6b6b6b #7a4e00 #3b2a86 #b5ad00".split(" ");
const INK = "#1c2330";
const FONT = "Arimo, Arial, Liberation Sans, sans-serif";
const PANEL = { width: 560, height: 340 };
const HEADING_HEIGHT = 44;
const LEGEND_ROW_HEIGHT = 24;
const LABEL_WIDTH = 150;
const PNG_ZOOM = 1.5;
// 160 MB while rendering, which a chart of a hundred targets would pass.
const MOST_PIXELS = 40e6;

export interface Chart {
  title: string;
  /** Each panel as a chart of its own, in the colours of the whole. */
  parts(): Chart[];
  svg: string;
  width: number;
  height: number;
}

export interface BarSeries {
  name: string;
  /** One for each category. Null draws no bar. */
  values: readonly (number | null)[];
  /** Whiskers, as `[low, high]` for each category. */
  ranges?: readonly (readonly [number, number] | null)[];
}

interface Axes {
  title?: string;
  /** The value axis runs from 0 to 1, and is labelled in percent. */
  percent?: boolean;
  xLabel?: string;
}

export type Panel = Axes &
  (
    | { kind: "bars"; categories: readonly string[]; series: readonly BarSeries[] }
    | { kind: "steps" | "lines"; series: readonly { name: string; points: readonly (readonly [number, number])[] }[] }
    /** `values[row][column]`, from 0 to 1. */
    | { kind: "heat"; categories: readonly string[]; rows: readonly string[]; values: readonly (readonly number[])[] }
  );

export interface ChartSpec {
  title: string;
  panels: readonly Panel[];
  /** Panels in each row: all of them unless given. */
  columns?: number;
  panelWidth?: number;
  panelHeight?: number;
}

const seriesNames = (panels: readonly Panel[]): string[] => [
  ...new Set(panels.flatMap((panel) => (panel.kind === "heat" ? [] : panel.series.map(nameOf)))),
];

export const drawChart = (spec: ChartSpec): Chart => draw(spec, seriesNames(spec.panels));

/** `coloured` lists the series in the palette's order. */
function draw({ title, panels, columns = panels.length, ...size }: ChartSpec, coloured: readonly string[]): Chart {
  const [panelWidth, panelHeight] = [size.panelWidth ?? PANEL.width, size.panelHeight ?? PANEL.height];
  const width = panelWidth * Math.max(columns, 1);
  const names = seriesNames(panels);
  const legendWidth = names.reduce((total, name) => total + 55 + 7.5 * name.length, 0);
  const top = HEADING_HEIGHT + (coloured.length > 1 ? Math.ceil(legendWidth / width) * LEGEND_ROW_HEIGHT : 0);
  const height = top + panelHeight * Math.ceil(panels.length / Math.max(columns, 1));
  const corners = panels.map((_, index) => ({
    left: (index % columns) * panelWidth,
    top: top + Math.floor(index / columns) * panelHeight,
  }));
  const svg = renderSvg(width, height, {
    animation: false,
    backgroundColor: "#fff",
    textStyle: { fontFamily: FONT },
    title: [
      heading(title, 16, width, { left: 0, top: 10 }),
      ...panels.map((panel, index) => heading(panel.title ?? "", 13, panelWidth, corners[index] as Corner)),
    ],
    legend: {
      show: coloured.length > 1,
      top: HEADING_HEIGHT - 4,
      data: names,
      icon: "roundRect",
      itemWidth: 14,
      itemGap: 20,
    },
    grid: corners.map(({ left, top }, index) => {
      const inset = panels[index]?.title ? 34 : 14;
      const box = { left: left + 16, top: top + inset, width: panelWidth - 40, height: panelHeight - inset - 14 };
      return { ...box, outerBoundsMode: "same" };
    }),
    xAxis: panels.map((panel, gridIndex) => ({ gridIndex, ...horizontalAxis(panel, panelWidth) })),
    yAxis: panels.map((panel, gridIndex) => ({ gridIndex, ...verticalAxis(panel) })),
    visualMap: panels.some(({ kind }) => kind === "heat")
      ? { show: false, min: 0, max: 1, inRange: { color: ["#f4f8fd", "#5ba3e8"] } }
      : [],
    series: panels.flatMap((panel, index) =>
      seriesOf(panel, (name) => PALETTE[coloured.indexOf(name) % PALETTE.length] as string).map((series) => ({
        ...series,
        xAxisIndex: index,
        yAxisIndex: index,
        silent: true,
      })),
    ),
  });
  const parts = (): Chart[] =>
    panels.length > 1 ? panels.map((panel) => draw({ ...size, title, panels: [panel] }, coloured)) : [chart];
  const chart = { title, svg, width, height, parts };
  return chart;
}

interface Corner {
  left: number;
  top: number;
}

// ECharts keys plain objects by names and labels, so a bare `__proto__` would write to Object.prototype.
const labelOf = (text: string): string => ` ${oneLine(text)} `;

const nameOf = ({ name }: { name: string }): string => labelOf(name);

function heading(text: string, fontSize: number, width: number, { left, top }: Corner): object {
  const textStyle = { fontSize, color: INK, fontWeight: "normal", width: width - 30, overflow: "truncate" };
  return { text: labelOf(text), left: left + 6, top, padding: 5, textStyle };
}

const ROUND_LABELS = { showMinLabel: false, showMaxLabel: false, hideOverlap: true };

function horizontalAxis(panel: Panel, width: number): object {
  const name = { name: panel.xLabel, nameLocation: "middle", nameGap: 26 };
  if (!("categories" in panel)) {
    const range = panel.kind === "lines" && {
      min: "dataMin",
      max: "dataMax",
      axisLine: { onZero: false },
      axisLabel: ROUND_LABELS,
    };
    return { ...name, type: "value", splitLine: { show: false }, ...range };
  }
  const data = panel.categories.map(labelOf);
  const crowded = data.some((label) => label.length * 7.5 > (width - 90) / data.length);
  const axisLabel = { interval: 0, rotate: crowded ? 30 : 0, width: LABEL_WIDTH, overflow: "truncate" };
  return { ...name, type: "category", data, axisLabel };
}

function verticalAxis(panel: Panel): object {
  if (panel.kind === "heat") return { type: "category", data: panel.rows.map(labelOf), inverse: true };
  if (!panel.percent) {
    const values =
      panel.kind === "bars"
        ? panel.series.flatMap(({ values }) => values)
        : panel.series.flatMap(({ points }) => points.map(([, y]) => y));
    const min = values.some((value) => (value ?? 0) < 0) ? undefined : 0;
    return { type: "value", min, minInterval: values.every((value) => Number.isInteger(value ?? 0)) ? 1 : 0 };
  }
  return { type: "value", min: 0, max: 1, axisLabel: { formatter: (share: number) => percent(share, 0) } };
}

function seriesOf(panel: Panel, colourOf: (name: string) => string): object[] {
  if (panel.kind === "heat") {
    const data = panel.values.flatMap((row, y) => row.map((value, x) => [x, y, value]));
    const label = { show: true, color: INK, formatter: ({ value }: { value: number[] }) => value[2]?.toFixed(2) };
    return [{ type: "heatmap", data, label, progressive: 0, itemStyle: { borderColor: "#fff", borderWidth: 2 } }];
  }
  const named = (series: { name: string }): object => ({ name: nameOf(series), color: colourOf(nameOf(series)) });
  if (panel.kind !== "bars") {
    return panel.series.map((line) => ({
      ...named(line),
      type: "line",
      step: panel.kind === "steps" && "end",
      symbol: "none",
      data: line.points,
    }));
  }
  return panel.series.flatMap((bars, index) => [
    { ...named(bars), ...BAR_LAYOUT, type: "bar", data: bars.values },
    ...(bars.ranges ? [whiskers(bars.ranges, index, panel.series.length)] : []),
  ]);
}

const BAR_LAYOUT = { barGap: "10%", barCategoryGap: "25%", barMaxWidth: 70 };

function whiskers(ranges: NonNullable<BarSeries["ranges"]>, position: number, count: number): object {
  const renderItem: ECharts.CustomSeriesRenderItem = (_, api) => {
    const bar = api.barLayout({ ...BAR_LAYOUT, count })?.[position];
    const [centre = 0, bottom = 0] = api.coord([api.value(0), api.value(1)]);
    const [, top = 0] = api.coord([api.value(0), api.value(2)]);
    const x = centre + (bar?.offsetCenter ?? 0);
    const cap = Math.min(5, (bar?.width ?? 0) / 3);
    const pathData = `M${x - cap} ${top}h${2 * cap}M${x} ${top}V${bottom}M${x - cap} ${bottom}h${2 * cap}`;
    return { type: "path", shape: { pathData }, style: { stroke: INK, fill: "none", lineWidth: 1 } };
  };
  const data = ranges.flatMap((range, index) => (range && range[1] > range[0] ? [[index, ...range]] : []));
  return { type: "custom", renderItem, data, encode: { x: 0, y: [1, 2] }, clip: true, z: 10 };
}

function renderSvg(width: number, height: number, option: ECharts.EChartsCoreOption): string {
  // The build copies this one file out of the package.
  const echarts: typeof ECharts = require(packagePath("dist/vendor/echarts.min.cjs"));
  const canvas = echarts.init(null, null, { renderer: "svg", ssr: true, width, height });
  try {
    canvas.setOption(option);
    return canvas.renderToSVGString();
  } finally {
    canvas.dispose();
  }
}

/**
 * As an image, an SVG can run no script and shares no styles with the page. Each panel is one, so that on a phone or
 * on paper they stand under each other, and need not shrink to fit side by side.
 */
export function chartToHtml(...charts: Chart[]): Html {
  const images = charts
    .flatMap((chart) => chart.parts())
    .map(({ title, svg, width, height }) => {
      const source = `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
      return html`<img class="chart" alt="${title}" width="${width}" height="${height}" style="--width: ${width}" src="${source}">`;
    });
  return html`<div class="charts" tabindex="0">${images}</div>`;
}

/** Renders on another thread. The font comes with the package, since a slim container has none. */
export async function chartToPng({ svg, width, height }: Chart): Promise<Buffer> {
  const { renderAsync }: typeof Resvg = require("@resvg/resvg-js");
  const font = {
    fontFiles: [packagePath("dist/vendor/Arimo_400Regular.ttf")],
    defaultFontFamily: "Arimo",
    // Listing the system's fonts is slow, and only helps with scripts that ours lacks.
    loadSystemFonts: /[^\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Common}]/u.test(svg),
  };
  const zoom = Math.min(PNG_ZOOM, Math.sqrt(MOST_PIXELS / (width * height)));
  return (await renderAsync(svg, { font, fitTo: { mode: "zoom", value: zoom } })).asPng();
}
