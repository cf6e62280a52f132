import { useMutation } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { explainProblem } from "./problems.ts";

interface TaskButtonProps extends ComponentProps<typeof Button> {
  readonly task: () => Promise<unknown>;
  /** What to say if it fails, in place of the error's own reason. */
  readonly failure?: string;
}

/** A button for something that is no transaction, but takes a while and may fail. */
export function TaskButton({ task, failure, ...button }: TaskButtonProps): ReactNode {
  const { mutate, error } = useMutation({ mutationFn: task });
  return (
    <>
      <Button {...button} onClick={() => mutate()} />
      {error && <Note tone="bad">{failure ?? explainProblem(error)}</Note>}
    </>
  );
}
