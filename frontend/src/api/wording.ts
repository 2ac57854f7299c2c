// The backend words its refusals for shells and config files. These are the screens' own words for the same things.
const screenWords: [RegExp, string][] = [
  [/^.*?config\.toml: (?=[a-z_.]+: )/, ""],
  [/\bbrowser\.deny_sites:? holds/, "Blocked sites can’t hold"],
  [/\bbrowser\.allow_sites:? holds/, "Allowed sites can’t hold"],
  [/\bbrowser\.deny_sites:?/, "Blocked sites"],
  [/\bbrowser\.allow_sites:?/, "Allowed sites"],
  [/\bbrowser\.upload_roots:?/, "Upload folders"],
  [/\bowner\.approve_sites:? holds/, "the list can’t hold"],
  [/\bowner\.history_days:?/, "the number of days"],
  [/\bserver\.port:?/, "Port"],
  [/\bcontext\.ttl_days:?/, "Days to remember"],
  [/\bvision\.(endpoint_url|providers\.\S+\.base_url):?|\bthe base URL\b/, "Address"],
  [/^id\b:?/, "Profile ID"],
  [/^dir\b:?/, "Folder"],
  [/^url\b:?/, "Debugging address"],
  [/^origin\b:?/, "Site"],
  [/^ttl\b:?/, "Lasts"],
  [/ \(--running\)/, ""],
  [/\banother id\b/, "another profile ID"],
  [/\bthe id\b/, "the profile ID"],
  [/\bdirectory\b/g, "folder"],
  [/\bprincipal(s?)\b/g, "agent$1"],
  [/run `bobby token revoke \S+` first/, "revoke that token first"],
  [/run `bobby profile remove \S+` first/, "remove that profile first"],
  [/ and pair it with --dir/, " and pair it as an existing profile"],
  [/\bask the owner to /, ""],
  [/^see `bobby \S+ \S+ --help`$/, ""],
];

export function inScreenWords(text: string): string {
  return screenWords.reduce((worded, [internal, own]) => worded.replace(internal, own), text);
}
