plugins { application }
repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("dev.fermata:fermata-runtime:0.1.0")
    annotationProcessor("dev.fermata:fermata-processor:0.1.0")
}
application { mainClass = "hello.Greeter" }
