import type { ReactNode } from "react";

const PATHS = {
  fight: "M14 1 4 14h6l-1 9 11-14h-7z",
  garage: "M11 2h2v4h5q3 0 3 3v9q0 3-3 3H6q-3 0-3-3V9q0-3 3-3h5zM6.5 10v4h4v-4zm7 0v4h4v-4zM8 16.5v2h8v-2z",
  battles: "M2 4h20v16H2zm7 4v8l7-4z",
  crown: "M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z",
  lab: "M8 2h8v2h-1v5l6 10q1 3-2 3H5q-3 0-2-3L9 9V4H8zm3 2v6l-2 4h6l-2-4V4z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { readonly name: IconName }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" width="22" height="22" fill="currentColor" fillRule="evenodd" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
