import {
  ChartArea,
  ChartColumn,
  ChartColumnBig,
  ChartColumnStacked,
  ChartLine,
  ChartScatter,
  Grid3x3,
  List,
  type LucideIcon,
} from "lucide-react";
import type { ShownForm } from "./forms";

const CHOICES: Record<ShownForm, [string, LucideIcon]> = {
  line: ["Line", ChartLine],
  area: ["Area", ChartArea],
  bar: ["Bars", ChartColumn],
  stacked: ["Stacked bars", ChartColumnStacked],
  scatter: ["Scatter", ChartScatter],
  histogram: ["Histogram", ChartColumnBig],
  heatmap: ["Heatmap", Grid3x3],
  table: ["Table", List],
};

interface Props {
  forms: ShownForm[];
  shown: ShownForm;
  onChoose(form: ShownForm): void;
}

export function FormSwitch({ forms, shown, onChoose }: Props) {
  if (forms.length < 2) return null;
  return (
    <fieldset className="chart-forms" aria-label="Chart type">
      {forms.map((form) => {
        const [name, Icon] = CHOICES[form];
        return (
          <button
            key={form}
            type="button"
            className="quiet small"
            title={name}
            aria-label={name}
            aria-pressed={form === shown}
            onClick={() => onChoose(form)}
          >
            <Icon size={15} aria-hidden="true" />
          </button>
        );
      })}
    </fieldset>
  );
}
