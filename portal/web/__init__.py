"""What every feature shares: requests, forms, addresses, templates and error pages."""
