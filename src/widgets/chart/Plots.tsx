import { Chart, type ChartData } from "./Chart.tsx";

/** What an example's code drew. */
export default function Plots({ data }: { data: ChartData[] }) {
  return (
    <>
      {data.map((chart, i) => (
        <Chart key={i} chart={chart} aspect={data.length > 1 ? 1.2 : 2} phoneAspect={1.35} />
      ))}
    </>
  );
}
