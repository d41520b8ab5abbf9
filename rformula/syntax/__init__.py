"""R text to trees and back."""
