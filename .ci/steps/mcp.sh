#!/usr/bin/env bash
# Tests the MCP server with the official Python client.
set -euo pipefail

"$CI_TOOLS/python/bin/python" .ci/steps/mcp_client.py "$PWD/target/debug/agentready"
