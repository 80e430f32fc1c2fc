//! `pirc mcp`, as an assistant calls it.

use serde_json::{Value, json};

use super::{Project, Run};

impl Project {
    /// The results of these MCP tools, called in one session.
    pub fn mcp(&self, calls: &[(&str, Value)]) -> Vec<Value> {
        let mut replies = self.mcp_run(calls).json_lines();
        replies.sort_by_key(|reply| reply["id"].as_u64());
        let result = |reply: &Value| {
            let text = reply["result"]["content"][0]["text"].as_str().unwrap();
            serde_json::from_str(text).expect(text)
        };
        replies[1..].iter().map(result).collect()
    }

    pub fn mcp_run(&self, calls: &[(&str, Value)]) -> Run {
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        let mut lines = vec![
            json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello}),
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        ];
        lines.extend(calls.iter().zip(1..).map(|((name, arguments), id)| {
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": name, "arguments": arguments}})
    }));
        self.write("calls", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
        // The input stays open until all is answered: its end tells the server to stop.
        self.write("waiting", "");
        let script = r#"{ cat calls; while [ -e waiting ]; do sleep 0.1; done; } | "$@""#;
        let mut server = self.spawn(self.command_in(script).arg("mcp"));
        server.wait_until(|run| run.stdout.matches('\n').count() > calls.len());
        self.remove("waiting");
        server.finish()
    }
}
