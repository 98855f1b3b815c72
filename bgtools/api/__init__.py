"""Every public class and function."""
