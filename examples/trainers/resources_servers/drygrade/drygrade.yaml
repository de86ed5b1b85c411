drygrade:
  resources_servers:
    drygrade:
      entrypoint: app.py
      domain: coding
      host: 127.0.0.1
      port: 8080

drygrade_agent:
  responses_api_agents:
    simple_agent:
      entrypoint: app.py
      resources_server: { type: resources_servers, name: drygrade }
      model_server: { type: responses_api_models, name: policy_model }
      # A tool call is graded, and never run.
      max_steps: 1

drygrade_environment_server:
  environment_servers:
    legacy_agent:
      entrypoint: app.py
      agent_server: { type: responses_api_agents, name: drygrade_agent }
