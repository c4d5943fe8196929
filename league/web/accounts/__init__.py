"""Getting in: invitations, signing in, profiles and the organiser's page of people."""
