import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { quick } from "../library/client";
import type { Rules } from "../library/types";
import { drawMarkdown } from "../ui/markdown";
import { Problem } from "../ui/Notices";
import { PrintDialog } from "../ui/PrintDialog";
import { useAsync } from "../ui/tasks";

interface Props {
  title: string;
  rules: Rules;
  /** Changes when the rules do. */
  version: string;
}

/** The rules in English, with the way to the printable sheet. */
export function RuleSheet({ title, rules, version }: Props): JSX.Element {
  const [printing, setPrinting] = useState(false);
  const { value: content, error } = useAsync(
    async () => drawMarkdown(await quick.call("english", { rules })),
    [version],
  );
  return (
    <div class="rules">
      {error && <Problem text={error} />}
      {content}
      <button onClick={() => setPrinting(true)}>Rule sheet to print</button>
      {printing && (
        <PrintDialog
          title={`${title} rules`}
          load={() => quick.call("sheet", { rules })}
          onClose={() => setPrinting(false)}
        />
      )}
    </div>
  );
}
