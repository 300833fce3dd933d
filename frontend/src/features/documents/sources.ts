import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "@/api/client";

export type Source = Schemas["SourceSummary"];

export function useSources() {
  return useQuery({ queryKey: ["sources"], queryFn: async () => (await bodyOf(api.GET("/api/sources"))).items });
}

export function nameOf({ kind, location, internal }: Source): string {
  const names = {
    uploads: internal ? "Internal uploads" : "Uploads",
    samples: "Fictional samples",
    saved: "Saved answers",
    folder: location,
    site: location,
  };
  return names[kind];
}

export const removeSource = (source_id: string) =>
  api.DELETE("/api/sources/{source_id}", { params: { path: { source_id } } });
