plugins { application }
repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("dev.fermata:fermata-runtime:0.2.0")
    annotationProcessor("dev.fermata:fermata-processor:0.2.0")
}
application { mainClass = "hello.Greeter" }
