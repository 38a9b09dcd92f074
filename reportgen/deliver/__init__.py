"""From a finished report to its readers: mail, chat, and the index of dated reports."""
