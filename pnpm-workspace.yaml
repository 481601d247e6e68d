packages:
  - packages/*
engineStrict: true
savePrefix: ""
# Each works without its install script.
ignoredBuiltDependencies:
  - "@google/genai"
  - esbuild
  - protobufjs
