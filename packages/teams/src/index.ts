// For other packages, which import types only. The plugins are listed in package.json.
export {}
