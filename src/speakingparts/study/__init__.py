"""What a workflow run needs: its config, its shards and the code behind each job."""
