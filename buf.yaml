version: v2
modules:
  - path: protos
lint:
  use: [STANDARD, COMMENTS]
  # Standard methods return the resource itself, and long work returns an Operation (AIP-131, AIP-151).
  except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_RESPONSE_STANDARD_NAME]
  ignore: [protos/google]
breaking:
  use: [FILE]
  ignore: [protos/google]
