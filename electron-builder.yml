appId: app.togmal.desktop
directories:
  output: release
icon: resources/icon.png
artifactName: ${name}-${version}-${os}-${arch}.${ext}

# Native libraries, workers and `togmal mcp` all need real files, and the bundle leaves few others.
asar: false
# Every native module uses Node-API, so Electron loads it as it is.
npmRebuild: false
electronLanguages: [en-US, en]

files:
  - out
  - resources
  # These serve only ONNX Runtime's download of CUDA, and compiling.
  - '!node_modules/{node-addon-api,adm-zip,global-agent,semver,type-fest}/**'
  - '!node_modules/{better-sqlite3,hnswlib-node}/{src,deps}/**'
  - '!node_modules/hnswlib-node/build/Release/{obj,obj.target,.deps}/**'
  - '!node_modules/**/*.map'
  # Of the prebuilt binaries, only this system's.
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'
  - '!node_modules/onnxruntime-node/bin/**/*_{cuda,tensorrt}.so'

extraResources:
  - from: release/model
    to: app/resources/model

linux:
  # No AppImage: it is mounted at a new path on every start, which an MCP client's configuration cannot follow.
  target: [deb, tar.gz]
  executableName: togmal-desktop
  category: Science
  maintainer: ToGMAL Desktop contributors

mac:
  # ONNX Runtime has no build for Intel Macs.
  target: [{ target: dmg, arch: arm64 }]
  category: public.app-category.developer-tools
  # Signed ad hoc, which Apple silicon requires at the least.
  identity: '-'
  hardenedRuntime: false

win:
  target: [{ target: nsis, arch: x64 }]

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
