"""What is asked, and what is true."""
