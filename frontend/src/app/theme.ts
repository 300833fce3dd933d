import { useLayoutEffect } from "react";
import { useStored } from "@/ui/stored";

export const THEMES = { system: "System", light: "Light", dark: "Dark" };

type Theme = keyof typeof THEMES;

export function useTheme(): [Theme, (theme: Theme) => void] {
  const [stored, store] = useStored(localStorage, "theme");
  const theme = stored === "light" || stored === "dark" ? stored : "system";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, store];
}
