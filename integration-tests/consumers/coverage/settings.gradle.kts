rootProject.name = "fees"
