//! The three ways in: the command line, HTTP and MCP.

pub mod cli;
pub mod mcp;
pub mod serve;
