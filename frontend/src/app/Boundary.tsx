import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states.tsx";

/** Keeps the rest of the page alive when a screen breaks, or when its code cannot be fetched. */
export class Boundary extends Component<{ readonly children: ReactNode }, { readonly broken: boolean }> {
  override state = { broken: false };

  static getDerivedStateFromError(): { broken: boolean } {
    return { broken: true };
  }

  override render(): ReactNode {
    if (!this.state.broken) return this.props.children;
    return (
      <Failure title="This screen broke down" onRetry={() => location.reload()}>
        The connection may have dropped, or the page has been updated since you opened it. Nothing of yours is lost.
      </Failure>
    );
  }
}
